// Draws the fields, which edit the arguments in place.
import { element, keepingPlace } from "./dom.js";
import { button, choiceControl, jsonControl, stringControl } from "./form-controls.js";
import { canShow, clip, type FieldType, fieldTypeOf, type Kind, placeholderOf, summaryOf } from "./form-field-type.js";
import { type Json, type JsonObject, Nulled, typeOf, Unfinished } from "./form-json.js";
import { startingValue } from "./form-prefill.js";
import { SchemaReader, type Shape } from "./form-schema.js";

/** Deeper values are shown as JSON, since the column has no room to indent them. */
const MAX_DEPTH = 5;
/** More fields than this wait behind a button. */
const FIELDS_AT_ONCE = 150;

/** The place of one value in its object or array. */
interface Slot {
  name: string;
  /** The names from the root down, which tell one field from another for a screen reader. */
  path: string[];
  schemas: Json[];
  role: "required" | "optional" | "unknown" | "item";
  get(): Json | undefined;
  set(value: Json | undefined): void;
}

let lastId = 0;

const focusIn = (node: Element | null | undefined): void =>
  (
    node?.querySelector<HTMLElement>("textarea, select, .items > button") ??
    node?.querySelector<HTMLElement>("button:not([hidden])")
  )?.focus();

export class Fields {
  readonly #schema: Json;
  readonly #drawn: Map<string, number>;
  readonly #onChange: () => void;
  #reader: SchemaReader;
  #fieldsLeft = FIELDS_AT_ONCE;

  /** `drawn` says how many fields of each list are on show, so that a redraw hides none again. */
  constructor(schema: Json, drawn: Map<string, number>, onChange: () => void) {
    this.#drawn = drawn;
    this.#schema = schema;
    this.#onChange = onChange;
    this.#reader = new SchemaReader(schema);
  }

  draw(args: JsonObject): HTMLElement {
    const { shape } = fieldTypeOf(this.#reader, [this.#schema]);
    if (args.size || shape.keys.size) return this.#object(args, shape, []);
    return element("p", "about", "The schema names no arguments.");
  }

  /** Each action of the user may do as much work as the first drawing. */
  #renewLimits(): void {
    this.#reader = new SchemaReader(this.#schema);
    this.#fieldsLeft = FIELDS_AT_ONCE;
  }

  #list(path: string[], count: number, drawAt: (index: number) => HTMLElement): HTMLElement {
    const before = this.#drawn.get(`${path}`) ?? 0;
    const list = element("div", "fields");
    const drawFrom = (start: number): void => {
      let index = start;
      for (; index < count && (index < before || this.#fieldsLeft > 0) && this.#reader.spend(); index++) {
        this.#fieldsLeft--;
        list.append(drawAt(index));
      }
      this.#drawn.set(`${path}`, index);
      if (index === count) return;
      const text = `Show more (${count - index} left)`;
      const more = button(text, text, () => {
        more.remove();
        this.#renewLimits();
        drawFrom(index);
        focusIn(list.children[index]);
      });
      list.append(more);
    };
    drawFrom(0);
    return list;
  }

  #object(members: JsonObject, shape: Shape, path: string[]): HTMLElement {
    const { required, keys } = shape;
    const names = [
      ...new Set([...[...keys].filter((key) => required.has(key)), ...required, ...keys, ...members.keys()]),
    ];
    this.#reader.spend(names.length);
    return this.#list(path, names.length, (index) => {
      const key = names[index] ?? "";
      const name = clip(key, 200) || '""';
      return this.#field({
        name,
        path: [...path, name],
        schemas: shape.property(key),
        role: required.has(key) ? "required" : keys.has(key) ? "optional" : "unknown",
        get: () => members.get(key),
        set: (value) => (value === undefined ? members.delete(key) : members.set(key, value)),
      });
    });
  }

  #array(items: Json[], shape: Shape, path: string[]): HTMLElement {
    const drawItems = (): HTMLElement =>
      this.#list(path, items.length, (index) =>
        this.#field({
          name: `item ${index + 1}`,
          path: [...path, `item ${index + 1}`],
          schemas: shape.item(index),
          role: "item",
          get: () => items[index],
          set: (value) => {
            if (value !== undefined) items[index] = value;
            else {
              items.splice(index, 1);
              redraw();
              // The next item has taken this one's label, and so its focus. The last has no next.
              if (!node.contains(document.activeElement)) add.focus({ preventScroll: true });
            }
          },
        }),
      );
    const redraw = (): void => {
      this.#renewLimits();
      list = drawItems();
      keepingPlace(node, () => node.firstElementChild?.replaceWith(list));
    };
    const add = button("Add item", `Add item to ${path.join(" ")}`, () => {
      if (this.#drawn.get(`${path}`) === items.length) this.#drawn.set(`${path}`, items.length + 1);
      items.push(startingValue(this.#schema, shape.item(items.length)));
      redraw();
      focusIn(list.children[items.length - 1]);
      this.#onChange();
    });
    let list = drawItems();
    const node = element("div", "items", list, add);
    return node;
  }

  #field(slot: Slot): HTMLElement {
    const fieldType = fieldTypeOf(this.#reader, slot.schemas);
    const value = slot.get();
    const label = slot.path.join(" ");
    const isNull = value !== undefined && typeOf(value) === "null" && fieldType.nullable;
    const nests = fieldType.kind === "object" || fieldType.kind === "array";
    const showable = value === undefined || (canShow(fieldType, value) && !(nests && slot.path.length > MAX_DEPTH));
    const kind = showable ? fieldType.kind : "json";

    const node = element("div", "field");
    const replace = (next: Json | undefined): HTMLElement | undefined => {
      slot.set(next);
      this.#onChange();
      if (!node.isConnected) return undefined; // An item was removed, and its array drawn anew.
      this.#renewLimits();
      const fresh = this.#field(slot);
      keepingPlace(node.parentElement ?? node, () => node.replaceWith(fresh));
      return fresh;
    };
    const fill = (): void => focusIn(replace(startingValue(this.#schema, slot.schemas)));

    const name = element("label", "name", slot.name);
    // An object or an array that is not set has no box to say so in.
    const missing = nests && value === undefined && slot.role === "required";
    const notes = [
      missing && "required",
      slot.role === "optional" && "optional",
      slot.role === "unknown" && "not in the schema",
    ];
    const summary = [summaryOf(fieldType), kind === "json" && !isNull && "as JSON", ...notes]
      .filter(Boolean)
      .join(", ");
    const head = element("div", "head", element("div", "title", name, " ", element("span", "summary", summary)));
    const about = element("p", "about", clip(fieldType.shape.text("description") ?? ""));
    about.id = `about-${++lastId}`;
    node.append(head, about);

    if (fieldType.nullable) {
      const toggle = button("null", `Send null for ${label}`, () => {
        const now = slot.get();
        if (now instanceof Nulled) replace(now.before);
        else if (now === null) fill();
        else replace(new Nulled(now));
      });
      toggle.className = "null";
      toggle.ariaPressed = `${isNull}`;
      head.append(toggle);
    }
    const presence = button("", "", () => {
      if (slot.get() === undefined) fill();
      else replace(undefined)?.querySelector<HTMLElement>(".presence")?.focus({ preventScroll: true });
    });
    presence.className = "presence";
    const showPresence = (): void => {
      const absent = slot.get() === undefined;
      presence.textContent = absent ? "Set" : "Remove";
      presence.ariaLabel = `${presence.textContent} ${label}`;
      presence.hidden = !absent && slot.role === "required";
      node.classList.toggle("absent", absent && slot.role !== "required");
    };
    showPresence();
    head.append(presence);

    if (isNull) return node;
    if (kind === "object" || kind === "array") {
      node.role = "group";
      node.ariaLabel = label;
      node.setAttribute("aria-describedby", about.id);
      if (value instanceof Map) node.append(this.#object(value, fieldType.shape, slot.path));
      if (Array.isArray(value)) node.append(this.#array(value, fieldType.shape, slot.path));
      return node;
    }
    const control = this.#control(slot, fieldType, kind, showPresence);
    control.id = name.htmlFor = `field-${++lastId}`;
    control.ariaLabel = label;
    control.setAttribute("aria-describedby", about.id);
    node.append(control);
    return node;
  }

  #control(slot: Slot, fieldType: FieldType, kind: Kind, onEdit: () => void): HTMLElement {
    const needed = slot.role === "required" || slot.role === "item";
    const value = slot.get();
    const showState = (): void => {
      control.ariaInvalid = `${slot.get() instanceof Unfinished}`;
      const hint = needed ? "required" : placeholderOf(fieldType);
      control.setAttribute("placeholder", slot.get() === undefined ? hint : "");
    };
    const report = (typed: Json | undefined): void => {
      const emptied = kind === "string" ? "" : new Unfinished("");
      slot.set(typed === undefined && needed ? emptied : typed);
      showState();
      onEdit();
      this.#onChange();
    };
    const control =
      kind === "choice"
        ? choiceControl(value, report, fieldType.choices, needed ? undefined : placeholderOf(fieldType))
        : (kind === "string" ? stringControl : jsonControl)(value, report);
    control.ariaRequired = `${needed}`;
    showState();
    return control;
  }
}
