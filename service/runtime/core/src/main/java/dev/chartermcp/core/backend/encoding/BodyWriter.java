package dev.chartermcp.core.backend.encoding;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.common.schema.Schemas;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Writes the bodies of one operation in its media type. */
public final class BodyWriter {
    private static final Set<String> LINES =
            Set.of("application/x-ndjson", "application/ndjson", "application/jsonl", "application/x-jsonlines");

    private enum Kind {
        JSON,
        FORM,
        MULTIPART,
        FILE,
        OTHER
    }

    private final String mediaType;
    private final Kind kind;
    private final FormFields fields;

    /** {@code reservedNames} are fields that the server fills, besides those of the schema. */
    public BodyWriter(Operation.Body body, Set<String> reservedNames) {
        mediaType = body.mediaType();
        kind = kindOf(body);
        Set<String> names = new HashSet<>(reservedNames);
        names.addAll(body.schema().path("properties").propertyNames());
        fields = new FormFields(body, names, kind == Kind.FORM);
    }

    /** Whether the body is made of named fields, and so has a form with none of them. */
    public static boolean hasFields(Operation.Body body) {
        return switch (kindOf(body)) {
            case FORM, MULTIPART -> true;
            case JSON -> !body.schema().has("type") || Schemas.allows(body.schema(), "object");
            case OTHER -> Schemas.allows(body.schema(), "object");
            case FILE -> false;
        };
    }

    /** A file's name, which a body has no place for, is put in {@code headers}. */
    public Payload write(JsonNode value, Map<String, String> headers, Account account) {
        return switch (kind) {
            case JSON -> json(MediaTypes.isChoice(mediaType) ? MediaTypes.JSON : mediaType, value, account);
            case FORM -> {
                var bytes = new BodyBytes(account);
                fields.write(value, new UrlEncodedLayout(bytes), account);
                yield new Payload(mediaType, value, bytes.written(), Payload.Fields.FORM);
            }
            case MULTIPART -> {
                var layout = new MultipartLayout(new BodyBytes(account));
                fields.write(value, layout, account);
                yield layout.finish(MediaTypes.isChoice(mediaType) ? "multipart/form-data" : mediaType, value);
            }
            case FILE -> file(value, headers, account);
            case OTHER -> other(value, account);
        };
    }

    private static Kind kindOf(Operation.Body body) {
        String essence = MediaTypes.essenceOf(body.mediaType());
        if (FileArgument.isDescribedBy(body.schema())) {
            return Kind.FILE;
        }
        // Documents made from Spring controllers give the wildcard for JSON.
        if (MediaTypes.isJson(essence) || essence.equals("*/*")) {
            return Kind.JSON;
        }
        if (Schemas.allows(body.schema(), "string") && !Schemas.allows(body.schema(), "object")) {
            return Kind.OTHER;
        }
        if (essence.equals(MediaTypes.FORM)) {
            return Kind.FORM;
        }
        return essence.startsWith("multipart/") ? Kind.MULTIPART : Kind.OTHER;
    }

    private static Payload json(String contentType, JsonNode value, Account account) {
        var bytes = new BodyBytes(account);
        Json.MAPPER.writeValue(bytes, value);
        return new Payload(
                contentType, value, bytes.written(), value.isObject() ? Payload.Fields.JSON : Payload.Fields.NONE);
    }

    private Payload file(JsonNode value, Map<String, String> headers, Account account) {
        var file = new FileArgument("The body", value, account);
        String filename = file.filename();
        if (filename != null) {
            String escaped = Escaping.ALL.apply(filename);
            headers.putIfAbsent(
                    "Content-Disposition",
                    "attachment; filename=\"" + escaped + "\""
                            + (escaped.equals(filename) ? "" : "; filename*=UTF-8''" + escaped));
        }
        return new Payload(file.mediaType(mediaType), value, ByteBuffer.wrap(file.bytes()), Payload.Fields.NONE);
    }

    /** Text as it is. A list or an object is JSON, which is also YAML, or for JSON Lines has an item on each line. */
    private Payload other(JsonNode value, Account account) {
        var bytes = new BodyBytes(account);
        String contentType = MediaTypes.isChoice(mediaType) ? MediaTypes.TEXT : mediaType;
        if (value.isArray() && LINES.contains(MediaTypes.essenceOf(mediaType))) {
            value.forEach(item -> bytes.add(item.toString()).add("\n"));
        } else if (value.isContainer()) {
            return json(contentType, value, account);
        } else {
            String text = Values.text("The body", value);
            Charset declared = MediaTypes.charsetOf(contentType);
            if (declared != null && !declared.newEncoder().canEncode(text)) {
                throw Values.refusal("The body has a character that its charset, %s, lacks.".formatted(declared));
            }
            bytes.writeBytes(declared == null ? Values.utf8(text) : text.getBytes(declared));
            // Without a charset, a server may read anything beyond ASCII as Latin-1.
            contentType += declared == null && bytes.size() > text.length() ? "; charset=utf-8" : "";
        }
        return new Payload(contentType, value, bytes.written(), Payload.Fields.NONE);
    }
}
