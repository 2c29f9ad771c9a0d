package dev.chartermcp.server.settings;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares hosts and origins as text. Nothing here asks DNS, whose answer an attacker may control. */
public final class Hosts {
    private static final Pattern LOOPBACK =
            Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);
    private static final Pattern PORT = Pattern.compile(":\\d*$");

    private Hosts() {}

    /** Whether a {@code Host} header, with or without a port, names this machine. */
    public static boolean isLoopback(String authority) {
        return LOOPBACK.matcher(authority).matches();
    }

    public static boolean isLoopbackOrigin(String origin) {
        return Stream.of("http://", "https://")
                .anyMatch(scheme -> origin.startsWith(scheme) && isLoopback(origin.substring(scheme.length())));
    }

    public static String withoutPort(String authority) {
        return PORT.matcher(authority).replaceFirst("").toLowerCase(Locale.ROOT);
    }

    /** An origin as a browser spells it: lower case, no final slash and no default port. */
    public static String canonicalOrigin(String origin) {
        return origin.toLowerCase(Locale.ROOT)
                .replaceFirst("/$", "")
                .replaceFirst("^(https://.*):443$", "$1")
                .replaceFirst("^(http://.*):80$", "$1");
    }
}
