package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.FileSchema;
import dev.chartermcp.codegen.model.MediaKind;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Resolver;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation.Encoding;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads a request body: chooses one of its media types, and gives the schema of the value that a caller supplies for
 * it. Text is a string and bytes are a file, whatever structure the description sees in them.
 *
 * @param repairs present for someone else's document, where multipart is also chosen over JSON if it carries a file
 */
record BodyLoader(
        Source source,
        String operationId,
        Resolver resolver,
        Findings findings,
        @Nullable Consumer<String> repairs) {
    private static final Set<String> ANNOTATIONS = Set.of("title", "description", "deprecated", "writeOnly");
    private static final int MAX_FIELDS_NAMED = 30;

    /** JSON is YAML too, and a list is JSON Lines with an item on each line. */
    private static final Pattern WRITTEN_AS_JSON = Pattern.compile(".*(yaml|ndjson|jsonl|jsonlines)");

    Optional<Body> load() {
        Source content = source.get("content");
        List<String> types =
                content.fields().keySet().stream().filter(Media::isWellFormed).toList();
        if (repairs != null
                && content.fields().isEmpty()
                && !source.get("required").isTrue()) {
            repairs.accept("The request body has no content. It was left out.");
            return Optional.empty();
        }
        if (types.isEmpty()) {
            findings.add(
                    content.at(),
                    Rule.OPENAPI,
                    "The request body of %s has no media type.".formatted(operationId),
                    "List one under content, such as application/json.");
            return Optional.empty();
        }
        Optional<String> json = Media.jsonType(content);
        return types.stream()
                .filter(type -> MediaKind.of(type) == MediaKind.MULTIPART && (repairs != null || json.isEmpty()))
                .map(this::body)
                .filter(body -> FileSchema.anyIn(body.schema()))
                .findFirst()
                .or(() -> json.or(() -> types.stream().min(Comparator.comparing(MediaKind::of)))
                        .map(this::body));
    }

    private Body body(String declared) {
        Source media = source.get("content").get(declared);
        Schema written = Media.schema(media, operationId + " Request", resolver);
        boolean isRange = MediaTypes.essenceOf(declared).equals("*/*");
        if (isRange && FileSchema.describesBytes(written)) {
            return body(declared, FileSchema.argument(written), Map.of());
        }
        return switch (MediaKind.of(declared)) {
            case JSON -> body(declared.contains("*") ? "application/json" : declared, written, Map.of());
            case FORM ->
                written.is("string") ? body(declared, written, Map.of()) : form(declared, media, written, written);
            case MULTIPART -> form(declared, media, written, withFiles(media, written));
            case TEXT ->
                body(
                        declared,
                        FileSchema.describesBytes(written) ? FileSchema.argument(written) : text(written, declared),
                        Map.of());
            case BYTES -> body(declared, FileSchema.isEncoded(written) ? written : file(written, declared), Map.of());
        };
    }

    private Body body(String mediaType, Schema schema, Map<String, Encoding> encoding) {
        return new Body(source, mediaType, source.get("required").isTrue(), schema, encoding);
    }

    /** A caller who has another of the types on offer must know to name it. */
    private Schema file(Schema written, String declared) {
        List<String> others = source.get("content").fields().keySet().stream()
                .filter(type -> !type.equals(declared) && MediaKind.of(type) == MediaKind.BYTES)
                .toList();
        String choice = "%s It is %s, unless its mediaType is %s."
                .formatted(written.description(), declared, String.join(" or ", others));
        return FileSchema.argument(
                others.isEmpty() ? written : written.edit(keywords -> keywords.put("description", choice.strip())));
    }

    private Body form(String mediaType, Source media, Schema written, Schema fields) {
        if (!media.has("schema")) {
            return body(
                    mediaType,
                    new Schema(written.name(), written.at(), Json.object().put("type", "object"), Map.of()),
                    Map.of());
        }
        if (!written.types().isEmpty() && !written.types().contains("object")) {
            findings.add(
                    media.get("schema").at(),
                    Rule.OPENAPI,
                    "The body of %s is %s, which is made of named fields, but its schema is of type %s."
                            .formatted(operationId, mediaType, written.typeName()),
                    "Make it an object, with a property for each field.");
        }
        Map<String, Encoding> encoding = new LinkedHashMap<>();
        written.properties().forEach((name, field) -> {
            String type = field.one(Applicator.ITEMS)
                    .orElse(field)
                    .get("contentMediaType")
                    .stringValue("");
            if (MediaKind.of(mediaType) == MediaKind.MULTIPART
                    && Media.isWellFormed(type)
                    && !type.equals("application/json")) {
                encoding.put(name, new Encoding(type, null, /* explode= */ true, /* allowReserved= */ false));
            }
        });
        media.get("encoding")
                .fields()
                .forEach((name, entry) -> encoding(name, entry).ifPresent(found -> encoding.put(name, found)));
        return body(mediaType, fields, Collections.unmodifiableMap(encoding));
    }

    private Optional<Encoding> encoding(String field, Source written) {
        String contentType = StringUtils.stripToNull(written.get("contentType").text());
        if (contentType != null
                && !Stream.of(contentType.split(",")).map(String::strip).allMatch(Media::isWellFormed)) {
            findings.add(
                    written.get("contentType").at(),
                    Rule.OPENAPI,
                    "The contentType of \"%s\" is no media type.".formatted(field),
                    "Write one such as image/png, or several with commas between them.");
            return Optional.empty();
        }
        // OpenAPI writes a field by its content type unless one of these three says otherwise.
        boolean isStyled = Stream.of("style", "explode", "allowReserved").anyMatch(written::has);
        Optional<Styles.Written> style = Styles.read(written, Binding.Place.BODY_FIELD);
        if (style.isEmpty()) {
            findings.add(
                    written.get("style").at(),
                    Rule.OPENAPI,
                    "The field \"%s\" has the style \"%s\", which a form's field cannot have."
                            .formatted(field, written.get("style").text()),
                    Styles.hintFor(Binding.Place.BODY_FIELD));
        }
        return style.map(found ->
                new Encoding(contentType, isStyled ? found.style() : null, found.explode(), found.allowReserved()));
    }

    /** A shape that is shared keeps its strings, so the form with files in their place is another class. */
    private static Schema withFiles(Source media, Schema written) {
        Schema form = fieldsAsFiles(written, media.get("encoding"));
        boolean isShared =
                media.get("schema").has("$ref") || media.get("schema").has("allOf");
        return isShared && FileSchema.anyIn(form) ? form.named(form.name() + "Form") : form;
    }

    private static Schema fieldsAsFiles(Schema form, Source encoding) {
        Schema within = form.mapParts(
                (applicator, part) -> Applicator.COMBINATORS.contains(applicator) || applicator == Applicator.THEN
                        ? fieldsAsFiles(part, encoding)
                        : applicator == Applicator.ADDITIONAL_PROPERTIES ? asFile(part, /* ifUntyped= */ false) : part);
        return within.mapProperties((name, field) -> {
            String contentType = encoding.get(name).get("contentType").text();
            return asFile(field, contentType.isEmpty() || MediaKind.of(contentType) != MediaKind.JSON);
        });
    }

    /** OpenAPI takes a part that has no type for bytes. */
    private static Schema asFile(Schema field, boolean ifUntyped) {
        boolean isUntyped = field.parts().isEmpty()
                && ANNOTATIONS.containsAll(field.keywords().propertyNames());
        if (FileSchema.describesBytes(field) || (ifUntyped && isUntyped)) {
            return FileSchema.argument(field);
        }
        return field.mapParts(
                (applicator, part) -> applicator == Applicator.ITEMS || Applicator.ALTERNATIVES.contains(applicator)
                        ? asFile(part, ifUntyped)
                        : part);
    }

    /** A document's structure cannot be checked, so its description says what is known of it. */
    private static Schema text(Schema written, String mediaType) {
        boolean isStructured = written.is("object") || written.is("array");
        if (isStructured
                ? WRITTEN_AS_JSON.matcher(MediaTypes.essenceOf(mediaType)).matches()
                : written.types().size() == 1) {
            return written;
        }
        List<String> fields =
                written.properties().keySet().stream().limit(MAX_FIELDS_NAMED).toList();
        String description = "%s The whole body, as %s text%s."
                .formatted(
                        written.description(),
                        MediaTypes.essenceOf(mediaType),
                        fields.isEmpty() ? "" : ": " + written.name() + " with " + String.join(", ", fields));
        ObjectNode keywords = Json.object().put("type", "string").put("description", description.strip());
        if (Secrets.anyIn(written)) {
            keywords.put(Marks.SECRET, true);
        }
        return new Schema(written.name(), written.at(), keywords, Map.of());
    }
}
