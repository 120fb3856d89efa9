//! Changing the arrays inside a column, at any depth of lists, structs and maps.

use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, RecordBatchOptions, make_array};
use arrow_schema::{ArrowError, DataType, FieldRef, Schema};

/// An array, with the field that gives its name, type and metadata.
pub(crate) type Typed = (FieldRef, ArrayRef);

/// A function that returns what is to take an array's place, or `None` to keep it and look inside it.
pub(crate) type Change<'a> = dyn FnMut(&FieldRef, &ArrayRef) -> Result<Option<Typed>, ArrowError> + 'a;

/// The fields directly inside a type, in the order of an array's children.
pub(crate) fn children(kind: &DataType) -> Vec<FieldRef> {
    use DataType::*;
    match kind {
        List(item) | LargeList(item) | ListView(item) | LargeListView(item) => vec![item.clone()],
        FixedSizeList(item, _) | Map(item, _) => vec![item.clone()],
        Struct(fields) => fields.to_vec(),
        Union(fields, _) => fields.iter().map(|(_, field)| field.clone()).collect(),
        RunEndEncoded(ends, values) => vec![ends.clone(), values.clone()],
        _ => Vec::new(),
    }
}

/// A type of the same kind as another, with other fields directly inside it.
pub(crate) fn with_children(kind: &DataType, fields: Vec<FieldRef>) -> DataType {
    use DataType::*;
    match kind {
        List(_) => List(fields[0].clone()),
        LargeList(_) => LargeList(fields[0].clone()),
        ListView(_) => ListView(fields[0].clone()),
        LargeListView(_) => LargeListView(fields[0].clone()),
        FixedSizeList(_, size) => FixedSizeList(fields[0].clone(), *size),
        Map(_, is_sorted) => Map(fields[0].clone(), *is_sorted),
        Struct(_) => Struct(fields.into()),
        Union(old, mode) => Union(old.iter().map(|(id, _)| id).zip(fields).collect(), *mode),
        RunEndEncoded(..) => RunEndEncoded(fields[0].clone(), fields[1].clone()),
        leaf => leaf.clone(),
    }
}

/// Whether a field passes a test, or any field inside it does.
pub(crate) fn has_inside(field: &FieldRef, test: fn(&FieldRef) -> bool) -> bool {
    test(field) || children(field.data_type()).iter().any(|child| has_inside(child, test))
}

/// An array under the name and metadata of another's field.
#[cfg(feature = "parquet")]
pub(crate) fn in_place_of(field: &FieldRef, array: ArrayRef) -> Typed {
    (Arc::new(field.as_ref().clone().with_data_type(array.data_type().clone())), array)
}

/// A column after a change to it, or to the arrays inside it. Those are visited in the order of their fields.
pub(crate) fn changed(
    field: &FieldRef,
    array: &ArrayRef,
    change: &mut Change<'_>,
) -> Result<Typed, ArrowError> {
    if let Some(new) = change(field, array)? {
        return Ok(new);
    }
    let old_fields = children(array.data_type());
    if old_fields.is_empty() {
        return Ok((field.clone(), array.clone()));
    }
    let data = array.to_data();
    let mut fields = Vec::new();
    let mut arrays = Vec::new();
    for (child, child_data) in old_fields.iter().zip(data.child_data()) {
        let (field, array) = changed(child, &make_array(child_data.clone()), change)?;
        fields.push(field);
        arrays.push(array.to_data());
    }
    if fields == old_fields {
        return Ok((field.clone(), array.clone()));
    }
    let kind = with_children(array.data_type(), fields);
    let data = data.into_builder().data_type(kind.clone()).child_data(arrays).build()?;
    Ok((Arc::new(field.as_ref().clone().with_data_type(kind)), make_array(data)))
}

/// Some rows after a change to each of their columns.
pub(crate) fn changed_rows(rows: &RecordBatch, change: &mut Change<'_>) -> Result<RecordBatch, ArrowError> {
    let types = rows.schema_ref();
    let columns =
        types.fields().iter().zip(rows.columns()).map(|(field, array)| changed(field, array, change));
    let (fields, arrays): (Vec<FieldRef>, Vec<ArrayRef>) = columns.collect::<Result<_, _>>()?;
    let types = Schema::new_with_metadata(fields, types.metadata().clone());
    let options = RecordBatchOptions::new().with_row_count(Some(rows.num_rows()));
    RecordBatch::try_new_with_options(Arc::new(types), arrays, &options)
}
