"""What one upload may ask of the machine."""

MEGABYTE = 2**20

MOST_FILES = 10
LARGEST_UPLOAD_BYTES = 25 * MEGABYTE  # what mail carries, which is how briefs travel
LARGEST_TOTAL_BYTES = 50 * MEGABYTE
LONGEST_NAME = 200

MOST_PAGES = 200  # or slides: more would not fit in a brief's text
LARGEST_UNPACKED_BYTES = 50 * MEGABYTE  # of XML; a Word file as long as the longest brief has about 5
PARSING_SECONDS = 30  # several times what the longest brief takes
PARSING_MEMORY_BYTES = 768 * MEGABYTE

LIGHTEN = "Save a copy with only the pages that matter, or paste its words."
