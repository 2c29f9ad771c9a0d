package dev.chartermcp.spi.contract;

import java.nio.charset.Charset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Questions about a media type, as a description or a backend wrote it. */
public final class MediaTypes {
    public static final String JSON = "application/json";
    public static final String BYTES = "application/octet-stream";
    public static final String TEXT = "text/plain";
    public static final String EVENT_STREAM = "text/event-stream";
    public static final String FORM = "application/x-www-form-urlencoded";

    private static final Pattern CHARSET = Pattern.compile("(?i);\\s*charset=\"?([a-z0-9][\\w.:+-]*)");
    private static final Pattern TEXTUAL = Pattern.compile(
            "text/.*|.*[/+](x-)?(xml|yaml|toml|sql|graphql|javascript|ndjson|jsonl|jsonlines|json-seq|www-form-urlencoded)");

    private MediaTypes() {}

    /** Without its parameters, and in lower case. */
    public static String essenceOf(String mediaType) {
        int parameters = mediaType.indexOf(';');
        return (parameters < 0 ? mediaType : mediaType.substring(0, parameters))
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    public static boolean isJson(String mediaType) {
        String essence = essenceOf(mediaType);
        return essence.endsWith("/json") || essence.endsWith("+json");
    }

    /** Whether it is known to be text, other than JSON. */
    public static boolean isText(String mediaType) {
        return !isJson(mediaType) && TEXTUAL.matcher(essenceOf(mediaType)).matches();
    }

    /** Whether it stands for several, as {@code image/*} and {@code image/png, image/gif} do. */
    public static boolean isChoice(String mediaType) {
        String essence = essenceOf(mediaType);
        return essence.contains("*") || essence.contains(",");
    }

    /** The charset that it names, if Java knows it. */
    public static @Nullable Charset charsetOf(String mediaType) {
        Matcher named = CHARSET.matcher(mediaType);
        return named.find() && Charset.isSupported(named.group(1)) ? Charset.forName(named.group(1)) : null;
    }
}
