//! The published schema describes the real output.

use serde_json::{Value, json};

use super::*;

/// Whether a value obeys a schema. It is stricter than the standard, so that neither side can run ahead of the other:
/// a field that the schema lacks fails, and a keyword that is not handled here panics.
fn obeys(value: &Value, schema: &Value, root: &Value) -> bool {
    let listed = |rule: &Value| rule.as_array().cloned().unwrap_or_else(|| vec![rule.clone()]);
    let size = value.as_array().map(Vec::len).or(value.as_str().map(str::len)).map(|size| size as u64);
    let mut rules = schema.as_object().into_iter().flatten();
    rules.all(|(keyword, rule)| match keyword.as_str() {
        "$schema" | "$defs" | "title" | "description" => true,
        "$ref" => {
            rule.as_str().and_then(|link| root.pointer(&link[1..])).is_some_and(|schema| obeys(value, schema, root))
        }
        "const" | "enum" => listed(rule).contains(value),
        "type" => listed(rule).iter().any(|kind| match value {
            Value::Null => kind == "null",
            Value::Bool(_) => kind == "boolean",
            Value::Number(number) => kind == "number" || kind == "integer" && number.is_i64(),
            Value::String(_) => kind == "string",
            Value::Array(_) => kind == "array",
            Value::Object(_) => kind == "object",
        }),
        "required" => listed(rule).iter().all(|key| key.as_str().and_then(|key| value.get(key)).is_some()),
        "properties" => {
            let mut fields = value.as_object().into_iter().flatten();
            fields.all(|(key, field)| rule.get(key).is_some_and(|schema| obeys(field, schema, root)))
        }
        "items" => listed(value).iter().all(|item| obeys(item, rule, root)),
        "minItems" | "minLength" => size >= rule.as_u64(),
        "maxItems" => size <= rule.as_u64(),
        "minimum" => value.is_null() || value.as_f64() >= rule.as_f64(),
        "maximum" => value.as_f64() <= rule.as_f64(),
        "pattern" if rule == "^#[0-9a-f]{6}$" => {
            value.as_str().and_then(|text| text.strip_prefix('#')).is_some_and(|digits| {
                digits.len() == 6 && digits.chars().all(|digit| matches!(digit, '0'..='9' | 'a'..='f'))
            })
        }
        _ => panic!("the test does not know {keyword}: {rule}"),
    })
}

#[test]
fn the_schema_accepts_real_maps_and_refuses_damaged_ones() {
    let schema: Value = serde_json::from_str(include_str!("../../../../docs/galaxy.schema.json")).unwrap();
    assert_eq!(schema["$defs"]["galaxy"]["properties"]["shape"]["enum"], json!(ergosphere::scene::Shape::ALL));
    let documents = ["count=3 stars=60 homes=3 thickness=900 universe.mixed=true", "stars=1 homes=2 regions=0"]
        .map(|changes| Exporter::with_names(changes, &AWKWARD_NAMES).text(MapFormat::Json).0)
        .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert!(documents.iter().all(|document| obeys(document, &schema, &schema)));
    for (place, damage) in [
        ("/version", json!(2)),
        ("/stars/7/class", json!("X")),
        ("/stars/7/colour", json!("red")),
        ("/stars/7/position", json!([0, 0])),
        ("/lanes/3/1", json!(-1)),
        ("/fairness/0", json!({})),
    ] {
        let mut document = documents[0].clone();
        *document.pointer_mut(place).unwrap() = damage;
        assert!(!obeys(&document, &schema, &schema), "{place}");
    }
}
