package dev.chartermcp.core.backend.encoding;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes a form apart into the fields that are sent, as OpenAPI's Encoding Object says. */
final class FormFields {
    /** One of the two ways to lay a form's fields out. */
    interface Layout {
        /** Both are escaped already, if the layout escapes. */
        void styled(String name, String value);

        /** {@code contentType} is absent for plain text. */
        void content(String name, String value, @Nullable String contentType);

        void file(String name, FileArgument file, @Nullable String contentType);
    }

    private final Operation.Body body;
    private final Map<String, StyledValue> styled = new HashMap<>();

    FormFields(Operation.Body body, Set<String> names, boolean isEscaped) {
        this.body = body;
        body.encoding().forEach((name, encoding) -> {
            if (encoding.style() != null && !mayBeFile(Schemas.property(body.schema(), name))) {
                var field = new Operation.Parameter(
                        name,
                        "query",
                        false,
                        Schemas.property(body.schema(), name),
                        encoding.style(),
                        encoding.explode(),
                        encoding.allowReserved(),
                        null,
                        null);
                styled.put(name, new StyledValue(field, Place.BODY_FIELD, names, isEscaped));
            }
        });
    }

    /** Files come last, since a server that streams them must have read the other fields by then. */
    void write(JsonNode form, Layout layout, Account account) {
        if (!form.isObject()) {
            throw Values.refusal("The body must be an object, since it is sent as a form.");
        }
        List<Map.Entry<String, JsonNode>> files = new ArrayList<>();
        form.forEachEntry((name, value) -> {
            StyledValue style = styled.get(name);
            if (style != null) {
                style.writePairs(value, layout::styled);
            } else {
                JsonNode schema = Schemas.property(body.schema(), name);
                itemsOf(value).forEach(item -> {
                    if (isFile(schema, item) || (hasContent(item) && mayHoldFile(body.schema(), name))) {
                        files.add(Map.entry(name, item));
                    } else {
                        writeContent(name, item, layout);
                    }
                });
            }
        });
        files.forEach(file -> layout.file(
                file.getKey(), new FileArgument(file.getKey(), file.getValue(), account), typeOf(file.getKey())));
    }

    private void writeContent(String name, JsonNode item, Layout layout) {
        String declared = typeOf(name);
        String byDefault = item.isContainer() ? MediaTypes.JSON : null;
        String type = declared == null || MediaTypes.isChoice(declared) ? byDefault : declared;
        layout.content(name, Values.textAs(type, name, item), type);
    }

    private @Nullable String typeOf(String name) {
        Operation.Encoding encoding = body.encoding().get(name);
        return encoding == null ? null : encoding.contentType();
    }

    /** Where a file is one of several alternatives, the value's own shape decides. */
    private static boolean isFile(JsonNode schema, JsonNode item) {
        return FileArgument.isDescribedBy(schema)
                || FileArgument.isDescribedBy(schema.path("items"))
                || (hasContent(item) && mayBeFile(schema));
    }

    private static boolean hasContent(JsonNode item) {
        return item.has("text") || item.has("base64");
    }

    /** For a form that is itself a choice among several. */
    private static boolean mayHoldFile(JsonNode form, String name) {
        return Stream.of("anyOf", "oneOf", "allOf")
                .flatMap(keyword -> form.path(keyword).valueStream())
                .anyMatch(each -> mayBeFile(Schemas.property(each, name)) || mayHoldFile(each, name));
    }

    private static boolean mayBeFile(JsonNode schema) {
        return FileArgument.isDescribedBy(schema)
                || (schema.has("items") && mayBeFile(schema.get("items")))
                || Stream.of("anyOf", "oneOf")
                        .flatMap(keyword -> schema.path(keyword).valueStream())
                        .anyMatch(FormFields::mayBeFile);
    }

    private static Stream<JsonNode> itemsOf(JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value)).filter(item -> !item.isNull());
    }
}
