//! Turning an archive or a JSON document into several inputs.

use std::io;

use super::document::open::members_of;
use super::listing::{is_data, is_pattern};
use crate::error::Refusal;
use crate::io::{Input, Stream};
use crate::record::Request;

/// An input for each member that the request's pattern matches. An input is returned whole if it has no members, or if
/// one of them has the pattern as its very name.
pub(crate) fn members<'a>(input: Input<'a>, request: &Request) -> io::Result<Vec<Input<'a>>> {
    let wanted = request.options.member.as_deref().unwrap_or_default();
    if !is_pattern(wanted) || input.in_memory().is_some() {
        return Ok(vec![input]);
    }
    let [whole, listed] = input.twice()?;
    let mut stream = Stream::open(listed, &Request { lists_members: true, ..request.clone() }, is_data)?;
    let mut members = match stream.archive.take() {
        Some(archive) => archive.into_members(),
        None => {
            stream.decode_text(request.options.encoding)?;
            members_of(stream, &request.options)?
        }
    };
    let names: Vec<String> = members.iter().map(|member| member.name.clone()).collect();
    if names.is_empty() || names.iter().any(|name| name == wanted) {
        return Ok(vec![whole]);
    }
    let pattern = glob::Pattern::new(wanted).map_err(io::Error::other)?;
    members.retain(|member| pattern.matches(&member.name));
    if members.is_empty() {
        return Err(Refusal::NoSuchMember(names).into());
    }
    Ok(members.into_iter().map(|member| whole.member(member)).collect())
}
