//! The library's settings, as flags.

use gridmill::{Advice, Layout, Setting};

fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Layout => "--from",
        Setting::Delimiter => "--delimiter",
        Setting::Encoding => "--encoding",
        Setting::Column => "--column",
        Setting::AgainstColumn => "--against-column",
        Setting::Answer => "--answer",
        Setting::GroupBy => "--group-by",
        Setting::Key => "--on",
        Setting::Regions => "--regions",
        Setting::Rules => "--rules",
        Setting::Member => "--member",
        Setting::AgainstMember => "--against-member",
        Setting::Extract => "--extract",
        Setting::Size => "--size",
        Setting::TokenOffset => "--token-offset",
        Setting::Format => "--to",
        Setting::RowsPerFile => "--rows-per-file",
        Setting::Exact => "--exact",
    }
}

/// What follows a cause, such as `; pass --size any`.
pub fn remedy(advice: Option<Advice>) -> String {
    let Some(Advice { setting, value, .. }) = advice else { return String::new() };
    let flag = flag(setting);
    match (setting, value.as_deref()) {
        (Setting::RowsPerFile, Some(most)) => {
            format!("; write a folder of such files, with -o DIR/ {flag} {most} and the format after --to")
        }
        (Setting::Rules, Some("classic")) => format!("; if there are no further rules, pass {flag} classic"),
        (_, Some(value)) if value.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
            format!("; pass {flag} {value}")
        }
        (_, Some(value)) => format!("; pass {flag} '{value}'"),
        (Setting::Rules, None) => {
            format!(", as in {flag} diagonal, or pass {flag} classic if the other puzzles really are classic")
        }
        (Setting::Extract, None) => format!("; pass {flag} to take the grids out of it"),
        (Setting::Exact, None) => format!("; pass {flag} to match only identical puzzles"),
        (Setting::Encoding, None) => format!("; name its encoding with {flag}, such as latin1"),
        (Setting::Layout, None) => format!("; to read the input as it is, name the layout with {flag}"),
        (Setting::Column | Setting::AgainstColumn, None) => format!("; name the puzzles' column with {flag}"),
        (Setting::Answer, None) => format!("; name the answers' column with {flag}"),
        (Setting::Key, None) => format!("; pair them by a column, such as an id, with {flag}"),
        (Setting::Size, None) => format!("; give the size with {flag}"),
        (_, None) => format!("; choose one with {flag}"),
    }
}

pub fn unused(setting: Setting, layout: Layout) -> String {
    let why = match setting {
        Setting::Member | Setting::AgainstMember => "this input is not a zip archive".into(),
        Setting::Answer if !matches!(layout, Layout::Lines | Layout::Grid) => {
            "this job reads no answers".into()
        }
        _ => format!("this input is read as {}", layout.as_str()),
    };
    format!("{} is not used, since {why}", flag(setting))
}
