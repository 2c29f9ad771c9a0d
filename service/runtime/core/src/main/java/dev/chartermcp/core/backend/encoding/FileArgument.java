package dev.chartermcp.core.backend.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.Base64;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaTypeFactory;
import tools.jackson.databind.JsonNode;

/** The content of an argument that stands for a file. Nothing in it is ever taken for a path. */
final class FileArgument {
    private static final Pattern ONE_MEDIA_TYPE = Pattern.compile("[\\w.+-]+/[\\w.+-]+( *;[ -~]*)?");

    private final byte[] bytes;
    private final boolean isText;
    private final @Nullable String filename;
    private final @Nullable String mediaType;

    /** Refuses a {@code value} that is not {@code {text}} or {@code {base64}}, with an optional {@code filename} and {@code mediaType}. */
    FileArgument(String name, JsonNode value, Account account) {
        isText = !value.hasNonNull("base64") || (value.hasNonNull("text") && isBlank(value.get("base64")));
        JsonNode content = value.path(isText ? "text" : "base64");
        if (!content.isString() && !content.isBinary()) {
            throw Values.refusal(name + " is a file: give its content as text or as base64. No path or URL is read.");
        }
        if (!isText && value.hasNonNull("text") && !isBlank(value.get("text"))) {
            throw Values.refusal(name + " is a file: give its content as text or as base64, not both.");
        }
        bytes = content.isBinary() ? content.binaryValue() : bytesOf(name, content.stringValue(), isText, account);
        filename = StringUtils.defaultIfEmpty(value.path("filename").stringValue(null), null);
        mediaType = StringUtils.trimToNull(value.path("mediaType").stringValue(null));
        if (mediaType != null && !isOneMediaType(mediaType)) {
            throw Values.refusal(name + ".mediaType must be one media type, such as image/png.");
        }
    }

    static boolean isDescribedBy(JsonNode schema) {
        return schema.path(Marks.FILE).booleanValue(false);
    }

    byte[] bytes() {
        return bytes;
    }

    @Nullable
    String filename() {
        return filename;
    }

    /** Its own, or else the {@code declared} one, or else what its name or its form suggests. */
    String mediaType(@Nullable String declared) {
        if (mediaType != null) {
            return mediaType;
        }
        if (declared != null && !MediaTypes.isChoice(declared)) {
            return declared;
        }
        return MediaTypeFactory.getMediaType(filename)
                .map(Object::toString)
                .orElse(isText ? MediaTypes.TEXT + "; charset=utf-8" : MediaTypes.BYTES);
    }

    /** Some clients send "" for each field that they do not use. */
    private static boolean isBlank(JsonNode field) {
        return "".equals(field.stringValue(null));
    }

    private static byte[] bytesOf(String name, String content, boolean isText, Account account) {
        if (content.length() >= Account.LARGE_BYTES) {
            account.charge(content.length());
        }
        return isText ? content.getBytes(UTF_8) : decoded(name, content);
    }

    /** Lines may be wrapped, and either alphabet used. The MIME decoder would skip any other stray character too. */
    private static byte[] decoded(String name, String base64) {
        String unwrapped = StringUtils.deleteWhitespace(base64);
        try {
            return (StringUtils.containsAny(unwrapped, '-', '_') ? Base64.getUrlDecoder() : Base64.getDecoder())
                    .decode(unwrapped);
        } catch (IllegalArgumentException malformed) {
            throw Values.refusal(
                    name + ".base64 is not base64. Give the encoded bytes alone, or give text in its place.");
        }
    }

    private static boolean isOneMediaType(String text) {
        return text.length() <= 256 && ONE_MEDIA_TYPE.matcher(text).matches();
    }
}
