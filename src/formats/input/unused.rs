//! The options that an input gives no way to obey. The user is told of each, so that no flag is ignored in silence.

use super::source::Source;
use crate::error::Setting;
use crate::record::Request;

impl Source<'_> {
    /// The options that were given and that mean nothing for this input, such as `--column` for a file of lines.
    /// `others_take_tokens` says that the output or a side input may take the token offset, even if this input does not.
    pub fn unused_settings(&self, request: &Request, others_take_tokens: bool) -> Vec<Setting> {
        let options = &request.options;
        let needs = request.needs;
        let schema = self.decoder.schema();
        let has_columns = schema.has_columns();
        // An input with hints is one that the main inputs are compared against.
        let is_main = request.hints.is_none();
        let uses_answers =
            needs.keeps_answers() || needs.wants_labels() || needs.rearranges() || needs.reads_replies();
        let uses_tokens = others_take_tokens || schema.layout.has_numbers();

        let mut unused = Vec::new();
        let mut check = |setting: Setting, is_given: bool, is_obeyed: bool| {
            if is_given && !is_obeyed {
                unused.push(if is_main { setting } else { setting.for_against() });
            }
        };
        check(Setting::Column, options.column.is_some(), has_columns);
        check(Setting::Answer, options.answer.is_some(), has_columns && uses_answers);
        check(Setting::GroupBy, options.group_by.is_some(), has_columns || self.group.is_some());
        check(Setting::Regions, is_main && options.regions.is_some(), has_columns);
        check(Setting::Key, options.key.is_some(), has_columns);
        check(Setting::Extract, is_main && options.extract, has_columns || needs.scores());
        check(Setting::Delimiter, options.delimiter.is_some(), schema.layout.is_delimited());
        check(Setting::TokenOffset, is_main && options.token_offset > 0, uses_tokens);
        check(Setting::Member, options.member.is_some(), self.member.is_some());
        unused
    }
}
