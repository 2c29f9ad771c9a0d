package dev.chartermcp.server.settings;

import io.netty.util.NetUtil;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Compares hosts and origins as text. Nothing here asks DNS, whose answer an attacker may control. */
public final class Hosts {
    private Hosts() {}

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

    public static String withoutPort(String authority) {
        String beforeDigits = StringUtils.stripEnd(authority, "0123456789");
        String host = beforeDigits.endsWith(":") ? StringUtils.chop(beforeDigits) : authority;
        return host.toLowerCase(Locale.ROOT);
    }

    /** An origin as a browser spells it: lower case, no final slash and no default port. */
    public static String canonicalOrigin(String origin) {
        String spelt = Strings.CS.removeEnd(origin.toLowerCase(Locale.ROOT), "/");
        return Strings.CS.removeEnd(spelt, spelt.startsWith("https:") ? ":443" : ":80");
    }
}
