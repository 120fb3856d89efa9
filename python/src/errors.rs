//! The library's errors, in Python's words.

use gridmill::{Advice, Error, Fault, Refusal, Setting};
use pyo3::exceptions::{PyFileNotFoundError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// The keyword of a setting, if Python has one.
fn keyword(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Layout => "layout",
        Setting::Delimiter => "delimiter",
        Setting::Encoding => "encoding",
        Setting::Column => "column",
        Setting::Answer => "answer",
        Setting::Regions => "regions",
        Setting::Rules => "rules",
        Setting::Member => "member",
        Setting::Extract => "extract",
        Setting::Exact => "exact",
        Setting::Size => "size",
        Setting::TokenOffset => "token_offset",
        _ => return None,
    })
}

/// The advice that ends an error message, such as `; pass size="any"`.
fn remedy(advice: Option<Advice>) -> String {
    let Some(Advice { setting, value, .. }) = advice else { return String::new() };
    match (keyword(setting), value) {
        _ if setting == Setting::RowsPerFile => "; draw fewer puzzles".into(),
        (None, _) => "; read the file with gridmill.read, and pass its puzzles".into(),
        (Some(keyword @ ("extract" | "exact")), _) => format!("; pass {keyword}=True"),
        (Some(keyword), Some(number)) if number.parse::<u64>().is_ok() => {
            format!("; pass {keyword}={number}")
        }
        (Some(keyword), Some(text)) => format!("; pass {keyword}={text:?}"),
        (Some(keyword), None) => format!("; pass the keyword {keyword}"),
    }
}

/// Says why a row is malformed, and what to do about it.
pub fn describe(fault: Fault) -> String {
    format!("{fault}{}", remedy(fault.advice()))
}

pub fn to_exception(error: Error) -> PyErr {
    match error {
        Error::Read { file, cause, .. } => {
            std::io::Error::new(cause.kind(), format!("{file}: {cause}")).into()
        }
        Error::Write(cause) => cause.into(),
        Error::Refused { cause: Refusal::NoFiles { .. }, .. } => {
            PyFileNotFoundError::new_err(error.to_string())
        }
        Error::Options(_) | Error::Refused { .. } => {
            PyValueError::new_err(format!("{error}{}", remedy(error.advice())))
        }
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
