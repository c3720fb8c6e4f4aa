"""A document as an Excel workbook in which every figure is a live formula."""
