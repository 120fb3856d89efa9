//! Leaving a model's thinking out of the text of its reply.

use std::ops::Range;

/// What opens a model's thinking and what closes it, in each family of models.
const MARKERS: &[[&str; 2]] = &[
    ["<think>", "</think>"],
    ["<thinking>", "</thinking>"],
    ["<thought>", "</thought>"],
    ["<reasoning>", "</reasoning>"],
    ["<scratchpad>", "</scratchpad>"],
    ["<unused94>thought", "<unused95>"],
    ["<seed:think>", "</seed:think>"],
    ["[THINK]", "[/THINK]"],
    ["◁think▷", "◁/think▷"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|START_THINKING|>", "<|END_THINKING|>"],
    ["<|channel>thought", "<channel|>"],
    ["<|channel|>analysis", "<|channel|>final"],
];

/// The words that are left of the last pair, Harmony's, once a tokenizer has dropped its special tokens.
const BARE_HARMONY: [&[u8]; 2] = [b"analysis", b"assistantfinal"];

/// What Ollama's command prints around a model's thinking.
const OLLAMA: [&[u8]; 2] = [b"Thinking...\n", b"...done thinking."];

/// What a model says aloud.
pub(super) struct Said {
    pub text: Vec<u8>,
    /// The reply has a marker that closes thinking.
    pub closes_thinking: bool,
}

struct Marker {
    span: Range<usize>,
    closes: bool,
}

fn markers(text: &[u8]) -> impl Iterator<Item = Marker> {
    let triangle = "◁".as_bytes()[0];
    memchr::memchr3_iter(b'<', b'[', triangle, text).filter_map(|start| {
        let is_here = |marker: &str| {
            text[start..].get(..marker.len()).is_some_and(|own| own.eq_ignore_ascii_case(marker.as_bytes()))
        };
        MARKERS.iter().find_map(|pair| {
            let index = pair.iter().position(|marker| is_here(marker))?;
            Some(Marker { span: start..start + pair[index].len(), closes: index == 1 })
        })
    })
}

pub(super) fn without_thinking(text: &[u8]) -> Said {
    if let Some(said) = after_opening_words(text) {
        return said;
    }
    let mut said = Said { text: Vec::new(), closes_thinking: false };
    let mut speaks_from = Some(0);
    for marker in markers(text) {
        match (speaks_from, marker.closes) {
            (Some(start), false) => {
                said.text.extend_from_slice(&text[start..marker.span.start]);
                said.text.push(b'\n');
            }
            // The prompt opened this block.
            (Some(_), true) => said.text.clear(),
            (None, _) => {}
        }
        said.closes_thinking |= marker.closes;
        speaks_from = marker.closes.then_some(marker.span.end);
    }
    if let Some(start) = speaks_from {
        said.text.extend_from_slice(&text[start..]);
    }
    said
}

/// Reads a reply that opens its thinking with plain words, as in `analysisWe need` or `Thinking...`.
fn after_opening_words(text: &[u8]) -> Option<Said> {
    let [opening, closing] =
        [BARE_HARMONY, OLLAMA].into_iter().find(|[opening, _]| text.starts_with(opening))?;
    let thinking = &text[opening.len()..];
    match memchr::memmem::rfind(thinking, closing) {
        Some(end) => Some(Said { text: thinking[end + closing.len()..].into(), closes_thinking: true }),
        None if thinking.first()?.is_ascii_uppercase() => {
            Some(Said { text: Vec::new(), closes_thinking: false })
        }
        None => None,
    }
}

/// Whether a prompt ends by opening the model's thinking, so that the reply starts inside it.
pub fn opens_thinking(prompt: &[u8]) -> bool {
    let prompt = prompt.trim_ascii_end();
    let prompt = prompt.strip_suffix(b"<|message|>").unwrap_or(prompt);
    MARKERS.iter().any(|[opening, _]| {
        prompt.len() >= opening.len()
            && prompt[prompt.len() - opening.len()..].eq_ignore_ascii_case(opening.as_bytes())
    })
}
