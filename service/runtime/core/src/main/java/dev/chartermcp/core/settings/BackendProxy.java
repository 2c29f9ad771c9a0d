package dev.chartermcp.core.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.core.request.Hosts;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/**
 * The HTTP proxy through which backends are reached.
 *
 * @param login {@code user:password}
 * @param exceptions what is reached directly, written as in {@code NO_PROXY}, in lower case
 */
public record BackendProxy(String host, int port, @Nullable Secret login, List<String> exceptions) {
    private static final Pattern URL = Pattern.compile("(?i)http://(?:(?<login>.+)@)?(?<authority>[^@/]+)/?");

    /** Absent if the operator has set none, or a wrong one. */
    static @Nullable BackendProxy read(SettingsReader reader) {
        Secret given = reader.properties().backendProxy();
        if (given == null) {
            return null;
        }
        Matcher url = URL.matcher(given.value());
        if (!url.matches()
                || !Hosts.isAuthority(url.group("authority"))
                || given.value().matches(".*%(?!\\p{XDigit}{2}).*")) {
            reader.problem(reader.nameOf("charter.backend-proxy")
                    + " must be an http URL with no path, such as http://user:password@proxy:3128. Write % as %25.");
            return null;
        }
        String host = Hosts.withoutPort(url.group("authority"));
        String port = url.group("authority").substring(host.length());
        String login = url.group("login");
        return new BackendProxy(
                host,
                port.isEmpty() ? 80 : Integer.parseInt(port.substring(1)),
                login == null ? null : new Secret(UriUtils.decode(login, UTF_8) + (login.contains(":") ? "" : ":")),
                reader.properties().backendNoProxy().stream()
                        .map(entry -> entry.toLowerCase(Locale.ROOT))
                        .toList());
    }

    /** Whether a backend is reached through it. This machine never is. No name is looked up. */
    public boolean appliesTo(String backendHost, int backendPort) {
        String name = Strings.CS.removeEnd(backendHost.toLowerCase(Locale.ROOT), ".");
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(name);
        boolean isThisMachine = address == null
                ? isUnder("localhost", name) || name.matches("127(\\.\\d+)+")
                : address.isLoopbackAddress() || address.isAnyLocalAddress();
        return !isThisMachine && exceptions.stream().noneMatch(entry -> covers(entry, name, address, backendPort));
    }

    private static boolean covers(String entry, String name, @Nullable InetAddress address, int port) {
        String hosts = NetUtil.isValidIpV6Address(entry) ? entry : Strings.CS.removeEnd(entry, ":" + port);
        InetAddress network = NetUtil.createInetAddressFromIpAddressString(StringUtils.substringBefore(hosts, '/'));
        if (network == null) {
            return hosts.equals("*") || isUnder(StringUtils.stripStart(hosts, "*."), name);
        }
        String bits = StringUtils.substringAfter(hosts, '/');
        if (address == null || bits.isEmpty()) {
            return network.equals(address);
        }
        return network.getClass() == address.getClass()
                && bits.matches("\\d{1,3}")
                && Integer.parseInt(bits) <= 8 * network.getAddress().length
                && new IpSubnetFilterRule(network, Integer.parseInt(bits), IpFilterRuleType.ACCEPT)
                        .matches(new InetSocketAddress(address, port));
    }

    private static boolean isUnder(String domain, String name) {
        return name.equals(domain) || name.endsWith("." + domain);
    }
}
