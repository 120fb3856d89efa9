//! The digits rise along the line.

use crate::variant::geometry::successive;
use crate::variant::look::Look;
use crate::variant::rule::Kind;

pub(in crate::variant) static THERMO: Kind = Kind {
    name: "Thermo",
    look: Look::Thermometer,
    holds: |rule, grid| grid.all(successive(rule.cells), |a, b| a < b),
    post: |rule, model| model.pairs(successive(rule.cells), 0, |a, b, _| a < b),
    says: |_| {
        "Thermometers: The digits strictly increase along a thermometer, from its bulb to its tip. They \
         need not be consecutive."
            .into()
    },
    listing: "Each thermometer is listed from its bulb.",
    ..Kind::LINE
};
