package dev.chartermcp.core.backend.encoding;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.spi.CharterFile;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaTypeFactory;
import tools.jackson.databind.JsonNode;

/** The content of an argument that stands for a file. Nothing in it is ever taken for a path. */
final class FileArgument {
    private static final Pattern ONE_MEDIA_TYPE = Pattern.compile("[\\w.+-]+/[\\w.+-]+( *;[ -~]*)?");

    private final CharterFile file;
    private final @Nullable String mediaType;

    /** Refuses a {@code value} that is not {@code {text}} or {@code {base64}}, with an optional {@code filename} and {@code mediaType}. */
    FileArgument(String name, JsonNode value, Account account) {
        int length = value.path("text").stringValue("").length()
                + value.path("base64").stringValue("").length();
        if (length >= Account.LARGE_BYTES) {
            account.charge(length);
        }
        Values.requireWhole(value.path("text").stringValue(""));
        file = CharterFile.fromJson(name, value);
        mediaType = StringUtils.trimToNull(file.mediaType());
        if (mediaType != null && !isOneMediaType(mediaType)) {
            throw Values.refusal(name + ".mediaType must be one media type, such as image/png.");
        }
    }

    static boolean isDescribedBy(JsonNode schema) {
        return schema.path(Marks.FILE).booleanValue(false);
    }

    byte[] bytes() {
        return file.bytes();
    }

    @Nullable
    String filename() {
        return file.filename();
    }

    /** Its own, or else the {@code declared} one, or else what its name or its form suggests. */
    String mediaType(@Nullable String declared) {
        if (mediaType != null) {
            return mediaType;
        }
        if (declared != null && !MediaTypes.isChoice(declared)) {
            return declared;
        }
        return MediaTypeFactory.getMediaType(file.filename())
                .map(Object::toString)
                .orElse(file.isText() ? MediaTypes.TEXT + "; charset=utf-8" : MediaTypes.BYTES);
    }

    private static boolean isOneMediaType(String text) {
        return text.length() <= 256 && ONE_MEDIA_TYPE.matcher(text).matches();
    }
}
