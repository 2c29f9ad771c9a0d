package dev.chartermcp.core.backend.encoding;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Unguessable;
import dev.chartermcp.spi.contract.MediaTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code multipart/form-data}, by RFC 7578. No value can hold the boundary, as it is drawn after they are given. */
final class MultipartLayout implements FormFields.Layout {
    private final String boundary = Unguessable.hex(16);
    private final BodyBytes bytes;

    MultipartLayout(BodyBytes bytes) {
        this.bytes = bytes;
    }

    @Override
    public void styled(String name, String value) {
        content(name, value, null);
    }

    @Override
    public void content(String name, String value, @Nullable String contentType) {
        bytes.add(head(boundary, name, null, contentType)).add(value).add("\r\n");
    }

    /** A part without a filename is not taken for a file by most servers. */
    @Override
    public void file(String name, FileArgument file, @Nullable String contentType) {
        bytes.add(head(boundary, name, requireNonNullElse(file.filename(), name), file.mediaType(contentType)));
        bytes.writeBytes(file.bytes());
        bytes.add("\r\n");
    }

    Payload finish(String mediaType, JsonNode form) {
        return new Payload(
                MediaTypes.essenceOf(mediaType) + "; boundary=" + boundary,
                form,
                bytes.add("--" + boundary + "--\r\n").written(),
                fieldsBetween(boundary));
    }

    static Payload.Fields fieldsBetween(String boundary) {
        return new Payload.Fields(0, "", (name, value, isLast) -> head(boundary, name, null, null) + value + "\r\n");
    }

    private static String head(String boundary, String name, @Nullable String filename, @Nullable String contentType) {
        return "--" + boundary + "\r\nContent-Disposition: form-data; name=" + quoted(name, "")
                + (filename == null ? "" : "; filename=" + quoted(filename, "/"))
                + (contentType == null ? "" : "\r\nContent-Type: " + contentType)
                + "\r\n\r\n";
    }

    /** What could end the text or its line is percent-encoded, as browsers do it, and so is {@code alsoEscaped}. */
    private static String quoted(String text, String alsoEscaped) {
        var quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == 0x7f || c == '"' || c == '\\' || alsoEscaped.indexOf(c) >= 0) {
                quoted.append(Escaping.ALL.apply(String.valueOf(c)));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
