package dev.chartermcp.core.request;

import io.netty.util.NetUtil;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Compares hosts and origins as text. Nothing here asks DNS, whose answer an attacker may control. */
public final class Hosts {
    private static final Pattern AUTHORITY =
            Pattern.compile("(?<host>[\\w.~-]+|\\[[\\p{XDigit}:.]+])(:(?<port>[1-9]\\d{0,4}))?");
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*");
    private static final int MAX_PORT = 65_535;

    private Hosts() {}

    /** Whether it is a name or an address, then perhaps a port from 1 to 65535, and nothing else. */
    public static boolean isAuthority(String text) {
        return hostOf(text).isPresent();
    }

    /** Whether it is a scheme and an authority, and nothing else. */
    public static boolean isOrigin(String text) {
        return SCHEME.matcher(StringUtils.substringBefore(text, "://")).matches()
                && isAuthority(StringUtils.substringAfter(text, "://"));
    }

    /** Whether a {@code Host} header, with or without a port, names this machine. */
    public static boolean isLoopback(String authority) {
        String host = withoutPort(authority);
        return host.equals("localhost")
                || host.equals("[::1]")
                || (host.startsWith("127.") && NetUtil.isValidIpV4Address(host));
    }

    public static boolean isLoopbackOrigin(String origin) {
        return Stream.of("http://", "https://")
                .anyMatch(scheme -> origin.startsWith(scheme) && isLoopback(origin.substring(scheme.length())));
    }

    /** In lower case. What is no authority is left whole, so that it equals no host. */
    public static String withoutPort(String authority) {
        return hostOf(authority).orElse(authority).toLowerCase(Locale.ROOT);
    }

    /** An origin as a browser spells it: lower case, no final slash and no default port. */
    public static String canonicalOrigin(String origin) {
        String spelt = Strings.CS.removeEnd(origin.toLowerCase(Locale.ROOT), "/");
        return isOrigin(spelt) ? Strings.CS.removeEnd(spelt, spelt.startsWith("https:") ? ":443" : ":80") : spelt;
    }

    private static Optional<String> hostOf(String authority) {
        Matcher parts = AUTHORITY.matcher(authority);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String port = parts.group("port");
        return Optional.of(parts.group("host"))
                .filter(host -> !host.startsWith("[") || NetUtil.isValidIpV6Address(host))
                .filter(host -> port == null || Integer.parseInt(port) <= MAX_PORT);
    }

    /** By the whole authority, so that one with a user's name in it is another. */
    public static String originOf(URI url) {
        return canonicalOrigin(url.getScheme() + "://" + url.getRawAuthority());
    }
}
