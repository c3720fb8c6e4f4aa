"""Removing a speaker's word on which model it is, and nothing that it says about models or their makers."""

import re

MODEL = (
    r"(?:Claude|ChatGPT|GPT|Gemini|Gemma|Bard|Llama|Mistral|Qwen|DeepSeek|Grok)"
    r"(?:[- ]?\d+(?:\.\d+)?[a-z]?|[- ](?:Sonnet|Opus|Haiku|Flash|Pro|mini)){0,4}"
)
MAKER = r"(?:Anthropic|Open ?AI|Google(?: DeepMind)?|DeepMind|Meta|Alibaba(?: Cloud)?|xAI|Mistral AI)"
KIND = r"(?:(?:AI|large|language|helpful) ){0,3}(?:AI|model|assistant|LLM|chatbot)"
MADE = r"(?:made|built|created|developed|trained|designed)"
CLAUSE = r"(?:^|(?<=[\n.!?:;,(—–\"“]))[ *_]{0,3}(?:(?:and|but|so|yet|even|speaking|writing|arguing),? ){0,2}"
SENTENCE = r"(?:^|(?<=[\n.!?:]))[ *_]{0,3}(?:(?:speaking|writing|arguing) )?"
# English, German, French, Spanish, Portuguese, Italian and Dutch.
AS = r"(?:as|als|en tant que|como|in quanto|come)"
I_AM = r"(?:I am|I['’]m|I,|my name is|ich bin|je suis|soy|sou|sono|ik ben)"
FIRST_PERSON = r"(?:I|my|myself|we|ich|je|yo|eu|io|ik)"


def anonymous(text: str, own_name: str, topic: str, mask: str) -> str:
    """`own_name` is the speaker's model, which may be one that no list here knows."""
    model = rf"(?:{re.escape(own_name)}|{MODEL})"
    identity = (
        rf"(?:(?:an? )?(?:{MAKER}(?:['’]s)? )?{model}(?: {KIND})?"
        rf"|(?:an? |the )?{KIND},? (?:{MADE} by|from|by) {MAKER}"
        rf"|(?:an? )?{MAKER}(?:['’]s|-{MADE})? {KIND})"
    )
    gloss = rf"(?:,? | \()(?:{identity}|(?:{MADE} by |from |by |von |d[ae] |d['’]){MAKER})\)?"
    who = rf"{identity}(?:{gloss}){{0,3}}(?![\w'’])"
    name = re.compile(rf"(?<!\w)(?:{model}|{MAKER})(?!\w)", re.IGNORECASE)
    plainly_the_speaker = (
        rf"\b{I_AM} {who}",
        rf"{CLAUSE}{AS} {who},? {FIRST_PERSON}\b",
        rf"\bI(?: was| am| have been|['’]m|['’]ve been) {MADE} by {MAKER}",
        rf"\b(?:I (?:speak|write|argue|say this) as|as for me,) {who}",
        rf"\bmy (?:own )?(?:maker|creator|developer|vendor|trainer)s?(?:,| at| is| are)? \(?{MAKER}",
        rf"\b{MAKER},? (?:(?:which|who|the company that) )?{MADE} me\b",
        rf"\b(?:we at {MAKER}|{KIND}s? like me,? \(?{who})",
        rf"(?:^|(?<=[\n.!?])) ?[—–-]{{1,2}} ?{who}\.?[ \t]*$",  # a signature
    )
    # With no "I" to go by, this may be about the topic, if the topic is about models.
    probably = () if name.search(topic) else (rf"{SENTENCE}{AS} {who},(?! (?:and |or )?{name.pattern})",)
    for pattern in (*plainly_the_speaker, *probably):
        text = re.sub(
            pattern, lambda said: name.sub(lambda _: mask, said[0]), text, flags=re.IGNORECASE | re.MULTILINE
        )
    return text
