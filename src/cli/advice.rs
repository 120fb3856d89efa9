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
    }
}

/// What follows a cause, such as `; pass --size any`.
pub fn remedy(advice: Option<Advice>) -> String {
    match advice {
        Some(Advice { setting: Setting::RowsPerFile, value: Some(most), .. }) => {
            format!("; write a folder of them, with -o DIR/ --rows-per-file {most} and --to")
        }
        Some(Advice { setting: Setting::Rules, value: Some(value), .. }) if value == "classic" => {
            "; if there are no further rules, pass --rules classic".into()
        }
        Some(Advice { setting, value: Some(value), .. })
            if value.bytes().all(|byte| byte.is_ascii_alphanumeric()) =>
        {
            format!("; pass {} {value}", flag(setting))
        }
        Some(Advice { setting, value: Some(value), .. }) => format!("; pass {} '{value}'", flag(setting)),
        Some(Advice { setting: Setting::Extract, .. }) => "; pass --extract to take them out".into(),
        Some(Advice { setting: Setting::Encoding, .. }) => {
            "; name its encoding with --encoding, such as latin1".into()
        }
        Some(Advice { setting: Setting::Layout, .. }) => {
            "; if they are meant so, name the layout with --from".into()
        }
        Some(Advice { setting: Setting::Answer, .. }) => "; name the answers' column with --answer".into(),
        Some(Advice { setting: Setting::Key, .. }) => "; pair them by a column with --on".into(),
        Some(Advice { setting, .. }) => format!("; say which with {}", flag(setting)),
        None => String::new(),
    }
}

pub fn unused(setting: Setting, layout: Layout) -> String {
    let why = match setting {
        Setting::Member | Setting::AgainstMember => "this is not a zip archive".into(),
        Setting::Answer if !matches!(layout, Layout::Lines | Layout::Grid) => {
            "this job reads no answers".into()
        }
        _ => format!("the layout is {}", layout.as_str()),
    };
    format!("{} is not used, since {why}", flag(setting))
}
