package dev.chartermcp.core.backend.encoding;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Operation.Style;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;

/**
 * Writes the values of one parameter or form field in its style. As in RFC 6570, null is left out, and so is a list or an
 * object with nothing in it. A value that could not be read back as it was given is refused with a tool error.
 */
public final class StyledValue {
    private final String name;
    private final Place place;
    private final Style style;
    private final boolean explode;
    private final @Nullable String mediaType;
    private final UnaryOperator<String> escapeName;
    private final UnaryOperator<String> escapeValue;
    private final Set<String> neighbours;
    private final boolean isEscaped;

    /** No property of an exploded object may pass for one of the {@code neighbours}, the names that share its place. */
    public StyledValue(Operation.Parameter parameter, Set<String> neighbours) {
        this(parameter, parameter.place(), neighbours, parameter.place() != Place.HEADER);
    }

    /** Without {@code isEscaped}, text is written as it is: in a header, or as a part of its own. */
    StyledValue(Operation.Parameter parameter, Place place, Set<String> neighbours, boolean isEscaped) {
        this.name = parameter.name();
        this.place = place;
        this.style = parameter.style();
        this.explode = parameter.explode();
        this.mediaType = parameter.mediaType();
        this.neighbours = neighbours;
        this.isEscaped = isEscaped;
        Escaping ofValues = parameter.allowReserved() ? reservedIn(place) : Escaping.ALL;
        Escaping ofNames = place == Place.COOKIE ? Escaping.RESERVED_IN_COOKIE : Escaping.ALL;
        // A name may come from an exploded object, and must not end early.
        escapeName = isEscaped ? text -> ofNames.apply(text).replace("=", "%3D") : text -> text;
        escapeValue = isEscaped ? ofValues::apply : text -> text;
    }

    /** For a query, cookies or a form: gives {@code pairs} each name with its value, both ready to be joined. */
    public void writePairs(JsonNode value, BiConsumer<String, String> pairs) {
        if (isLeftOut(value) && !(style == Style.DEEP_OBJECT && place == Place.BODY_FIELD)) {
            return;
        }
        if (mediaType != null) {
            pairs.accept(escapeName.apply(name), escapeValue.apply(Values.textAs(mediaType, name, value)));
        } else if (style == Style.DEEP_OBJECT) {
            writeNested(new StringBuilder(name), value, pairs);
        } else if (!value.isContainer()) {
            pairs.accept(escapeName.apply(name), escaped(value));
        } else if (!explode) {
            pairs.accept(escapeName.apply(name), joined(value, delimiter(), false));
        } else if (value.isArray()) {
            String repeated = escapeName.apply(name);
            for (JsonNode item : value) {
                if (!item.isNull()) {
                    pairs.accept(repeated, escaped(item));
                }
            }
        } else {
            value.forEachEntry((key, property) -> writeProperty(key, property, pairs));
        }
    }

    /** For a path or a header: the whole value, or null if it is left out. */
    public @Nullable String write(JsonNode value) {
        if (isLeftOut(value)) {
            return null;
        }
        String text = mediaType == null ? styled(value) : escapeValue.apply(asContent(mediaType, value));
        if (place != Place.HEADER) {
            return text;
        }
        if (!Values.isPrintableAscii(style == Style.TAB_DELIMITED ? text.replace('\t', ' ') : text)) {
            throw Values.refusal(name + " must be printable ASCII.");
        }
        return text.strip();
    }

    private String styled(JsonNode value) {
        if (style == Style.MATRIX) {
            var text = new StringBuilder();
            writePairs(value, (key, item) -> {
                text.append(';').append(key).append(item.isEmpty() ? "" : "=").append(item);
                TargetLength.check(text.length());
            });
            return text.toString();
        }
        String prefix = style == Style.LABEL ? "." : "";
        return prefix
                + (value.isContainer()
                        ? joined(value, style == Style.LABEL && explode ? '.' : delimiter(), explode)
                        : escaped(value));
    }

    /** JSON has a way to say any character in the ASCII that a header is limited to. */
    private String asContent(String type, JsonNode value) {
        return place == Place.HEADER && MediaTypes.isJson(type)
                ? Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(value)
                : Values.textAs(type, name, value);
    }

    private void writeProperty(String key, JsonNode property, BiConsumer<String, String> pairs) {
        if (!key.equals(name) && neighbours.contains(key)) {
            throw Values.refusal(
                    "%s cannot hold \"%s\", which would be sent as another value of that name.".formatted(name, key));
        }
        for (JsonNode item : property.isArray() ? property : List.of(property)) {
            if (!item.isNull()) {
                pairs.accept(escapeName.apply(key), escaped(item));
            }
        }
    }

    /** As {@code a[b][0][c]=d}. In a body, an empty value is how such an API is told to clear a field. */
    private void writeNested(StringBuilder path, JsonNode value, BiConsumer<String, String> pairs) {
        if (value.isNull() || (value.isContainer() && value.isEmpty())) {
            if (place == Place.BODY_FIELD) {
                pairs.accept(escapeName.apply(path.toString()), "");
            }
            return;
        }
        if (!value.isContainer()) {
            pairs.accept(escapeName.apply(path.toString()), escaped(value));
        }
        int length = path.length();
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            writeNested(path.append('[').append(i).append(']'), value.get(i), pairs);
            path.setLength(length);
        }
        for (Map.Entry<String, JsonNode> property : value.properties()) {
            String key = property.getKey();
            if (key.isEmpty() || key.contains("[") || key.contains("]")) {
                throw Values.refusal(
                        "A key in %s cannot be empty or hold [ or ], which nest its keys.".formatted(name));
            }
            writeNested(path.append('[').append(key).append(']'), property.getValue(), pairs);
            path.setLength(length);
        }
    }

    private String joined(JsonNode container, char delimiter, boolean assigns) {
        String between = String.valueOf(delimiter);
        var text = new StringJoiner(delimiter == ',' ? between : escapeValue.apply(between));
        if (container.isArray()) {
            for (JsonNode item : container) {
                if (!item.isNull()) {
                    text.add(member(Values.text(name, item), delimiter));
                }
            }
        }
        for (Map.Entry<String, JsonNode> property : container.properties()) {
            if (!property.getValue().isNull()) {
                String key = member(property.getKey(), delimiter);
                String item = member(Values.text(name, property.getValue()), delimiter);
                if (assigns) {
                    text.add(without('=', key) + "=" + item);
                } else {
                    text.add(key).add(item);
                }
            }
        }
        return text.toString();
    }

    private String member(String text, char delimiter) {
        // Any other delimiter is itself sent escaped, so escaping would not tell the two apart.
        if (delimiter != ',' && delimiter != '.' && text.indexOf(delimiter) >= 0) {
            throw holds(delimiter);
        }
        return without(delimiter, escapeValue.apply(text));
    }

    private String without(char delimiter, String text) {
        if (text.indexOf(delimiter) < 0) {
            return text;
        }
        if (!isEscaped) {
            throw holds(delimiter);
        }
        return text.replace(String.valueOf(delimiter), "%%%02X".formatted((int) delimiter));
    }

    private ToolException holds(char delimiter) {
        return Values.refusal("No item of %s can hold \"%c\", which separates its items.".formatted(name, delimiter));
    }

    private char delimiter() {
        return switch (style) {
            case SPACE_DELIMITED -> ' ';
            case PIPE_DELIMITED -> '|';
            case TAB_DELIMITED -> '\t';
            default -> ',';
        };
    }

    private String escaped(JsonNode value) {
        return escapeValue.apply(Values.text(name, value));
    }

    private boolean isLeftOut(JsonNode value) {
        if (mediaType != null || !value.isContainer()) {
            return value.isNull();
        }
        return value.valueStream().allMatch(JsonNode::isNull);
    }

    private static Escaping reservedIn(Place place) {
        return switch (place) {
            case PATH -> Escaping.RESERVED_IN_PATH;
            case COOKIE -> Escaping.RESERVED_IN_COOKIE;
            default -> Escaping.RESERVED_IN_QUERY;
        };
    }
}
