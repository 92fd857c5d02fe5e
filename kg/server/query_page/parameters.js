// A saved query's parameters, as a form. The server puts their values into the query.
import { h } from "../shared/dom.js";

function field({ name, kind, help, default: initial }, values, submit) {
  const value = values[name] ?? initial ?? "";
  const control = kind.includes("|")
    ? h(
        "select",
        { name, onchange: submit },
        kind.split("|").map((choice) => h("option", { selected: choice === value }, choice)),
      )
    : h("input", { name, type: "text", value, spellcheck: "false", autocomplete: "off", onchange: submit });
  return h("label", { title: help }, name, control);
}

/** `onchange` gets the values that differ from the defaults. */
export function parameterFields(example, values, onchange) {
  const submit = ({ target }) => {
    const isDefault = example.parameters.some((each) => each.name === target.name && each.default === target.value);
    onchange({ ...values, [target.name]: isDefault ? null : target.value.trim() });
  };
  return example.parameters.map((parameter) => field(parameter, values, submit));
}
