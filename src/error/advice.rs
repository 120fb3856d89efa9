//! The option that would mend a fault.

/// An option of a run, whatever the caller calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the field of its name in the options")]
pub enum Setting {
    Layout,
    Delimiter,
    Encoding,
    Column,
    AgainstColumn,
    Answer,
    GroupBy,
    Key,
    Regions,
    Rules,
    Member,
    AgainstMember,
    Extract,
    Size,
    TokenOffset,
    Format,
    RowsPerFile,
    Exact,
}

/// An option to set, and its value if that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The option.
    pub setting: Setting,
    /// Its value, as one would type it.
    pub value: Option<String>,
}

impl Setting {
    pub(crate) fn advised(self) -> Advice {
        Advice { setting: self, value: None }
    }

    pub(crate) fn advised_as(self, value: impl ToString) -> Advice {
        Advice { setting: self, value: Some(value.to_string()) }
    }

    /// The option that does the same for an input that is only compared with.
    pub(crate) fn for_against(self) -> Setting {
        match self {
            Setting::Column => Setting::AgainstColumn,
            Setting::Member => Setting::AgainstMember,
            other => other,
        }
    }
}
