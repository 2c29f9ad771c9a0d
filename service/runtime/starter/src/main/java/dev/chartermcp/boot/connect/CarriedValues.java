package dev.chartermcp.boot.connect;

import java.io.File;
import java.net.URL;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Makes a setting's value fit for another process's configuration: with no secret, and meaning the same in any folder. */
final class CarriedValues {
    private static final String BLANK = "<your ";

    /** {@code TOKEN_URL} and {@code KEY_FILE} only say where one is, and {@code KEY_CHECK} how one is checked. */
    private static final Pattern SECRET_NAME = Pattern.compile(
            "(?i).*(credentials?([._-].*)?|redis.url|backend.proxy"
                    + "|(token|secret|password|passphrase|key|headers|cookie)([._-].*)?(?<!url|file|key.check|key.user|key.scheme))");

    private static final Pattern NAMES_A_FILE = Pattern.compile("(?i).*(file|path|dir|cert|certs|store|location)");
    private static final Pattern USER_IN_URL =
            Pattern.compile("^(\\w[\\w+.-]*://)?[^/?#]*:[^/?#]*@|^(\\w[\\w+.-]*://)[^/?#]*@");
    private static final Pattern URL = Pattern.compile("\\w[\\w+.-]*://.*", Pattern.DOTALL);

    private CarriedValues() {}

    static String blank(String what) {
        return BLANK + what + ">";
    }

    static boolean hasBlank(String value) {
        return value.contains(BLANK);
    }

    static String of(String name, String value) {
        return NAMES_A_FILE.matcher(name).matches()
                        && !SECRET_NAME.matcher(name).matches()
                ? ofPlace(value)
                : withoutSecret(name, value);
    }

    /** {@code --name=value} or {@code -Dname=value}. */
    static String ofOption(String option) {
        String[] parts = option.split("=", 2);
        return parts.length == 1 ? option : parts[0] + "=" + of(parts[0], parts[1]);
    }

    /** A file, a folder or a URL. */
    static String ofPlace(String place) {
        var file = new File(place);
        return file.exists() ? file.toPath().toAbsolutePath().toString() : withoutSecret("", place);
    }

    /** A URL may hold one as its user or in its query. */
    static String withoutSecret(String name, String value) {
        if (SECRET_NAME.matcher(name).matches()) {
            return blank(name.replaceFirst("^(--|-D)", ""));
        }
        String kept = URL.matcher(value).matches() && value.contains("?")
                ? StringUtils.substringBefore(value, '?') + "?" + blank("query")
                : value;
        return USER_IN_URL.matcher(kept).replaceFirst("$1$2" + blank("user:password") + "@");
    }
}
