package dev.chartermcp.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.chartermcp.common.Json;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Bytes in memory, with the name and media type that they go by: a file argument, an upload, or a reply that is neither
 * JSON nor text. It is never a path. In JSON it is {@code {text}} or {@code {base64}}, with any {@code filename} and
 * {@code mediaType}.
 *
 * <p>Its array is not copied, so whoever gives or gets one must not change it.
 */
public final class CharterFile {
    private final byte[] bytes;
    private final boolean isText;
    private final @Nullable String filename;
    private final @Nullable String mediaType;

    private CharterFile(byte[] bytes, boolean isText, @Nullable String filename, @Nullable String mediaType) {
        this.bytes = bytes;
        this.isText = isText;
        this.filename = filename;
        this.mediaType = mediaType;
    }

    /** A file of these bytes. */
    public static CharterFile of(byte[] bytes) {
        return new CharterFile(bytes, false, null, null);
    }

    /** A file of this text, in UTF-8. */
    public static CharterFile of(String text) {
        return new CharterFile(text.getBytes(UTF_8), true, null, null);
    }

    /**
     * The file that {@code value} stands for. If it stands for none, a {@link ToolException} with the code {@code
     * INVALID_ARGUMENTS}, whose message calls it {@code name}.
     */
    public static CharterFile fromJson(String name, JsonNode value) {
        // Some clients send "" for each field that they do not use.
        boolean isText = !value.hasNonNull("base64") || (value.hasNonNull("text") && isEmpty(value.get("base64")));
        JsonNode content = value.path(isText ? "text" : "base64");
        if (!content.isString()) {
            throw refusal(name + " is a file: give its content as text or as base64. No path or URL is read.");
        }
        if (!isText && value.hasNonNull("text") && !isEmpty(value.get("text"))) {
            throw refusal(name + " is a file: give its content as text or as base64, not both.");
        }
        CharterFile file = isText ? of(content.stringValue()) : of(decoded(name, content.stringValue()));
        return file.withFilename(given(value, "filename")).withMediaType(given(value, "mediaType"));
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static CharterFile fromJson(JsonNode value) {
        return fromJson("The argument", value);
    }

    /** The same content under this name. */
    public CharterFile withFilename(@Nullable String name) {
        return new CharterFile(bytes, isText, name, mediaType);
    }

    /** The same content with this media type, such as {@code image/png}. */
    public CharterFile withMediaType(@Nullable String type) {
        return new CharterFile(bytes, isText, filename, type);
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The bytes as text: in the media type's charset if it names one, and otherwise in UTF-8. */
    public String text() {
        return new String(bytes, isText ? UTF_8 : charset());
    }

    /** Whether it was given as text. */
    public boolean isText() {
        return isText;
    }

    public @Nullable String filename() {
        return filename;
    }

    public @Nullable String mediaType() {
        return mediaType;
    }

    @JsonValue
    ObjectNode toJson() {
        ObjectNode json = isText
                ? Json.object().put("text", text())
                : Json.object().put("base64", Base64.getEncoder().encodeToString(bytes));
        if (filename != null) {
            json.put("filename", filename);
        }
        if (mediaType != null) {
            json.put("mediaType", mediaType);
        }
        return json;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CharterFile file
                && Arrays.equals(bytes, file.bytes)
                && Objects.equals(filename, file.filename)
                && Objects.equals(mediaType, file.mediaType);
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(bytes), filename, mediaType);
    }

    /** Without the content, since it may reach a log. */
    @Override
    public String toString() {
        return "CharterFile[filename=%s, mediaType=%s, %d bytes]".formatted(filename, mediaType, bytes.length);
    }

    private Charset charset() {
        try {
            return mediaType == null
                    ? UTF_8
                    : Objects.requireNonNullElse(
                            MediaType.parseMediaType(mediaType).getCharset(), UTF_8);
        } catch (InvalidMediaTypeException namesNone) {
            return UTF_8;
        }
    }

    private static boolean isEmpty(JsonNode field) {
        return "".equals(field.stringValue(null));
    }

    private static @Nullable String given(JsonNode file, String field) {
        String text = file.path(field).stringValue("");
        return text.isEmpty() ? null : text;
    }

    /** Lines may be wrapped, and either alphabet used. The MIME decoder would skip any other stray character too. */
    private static byte[] decoded(String name, String base64) {
        String unwrapped = StringUtils.trimAllWhitespace(base64);
        try {
            return (unwrapped.indexOf('-') >= 0 || unwrapped.indexOf('_') >= 0
                            ? Base64.getUrlDecoder()
                            : Base64.getDecoder())
                    .decode(unwrapped);
        } catch (IllegalArgumentException malformed) {
            throw refusal(name + ".base64 is not base64. Give the encoded bytes alone, or give text in its place.");
        }
    }

    private static ToolException refusal(String message) {
        return new ToolException("INVALID_ARGUMENTS", message, "Nothing was sent. Correct it and call again.");
    }
}
