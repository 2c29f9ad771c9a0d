package dev.chartermcp.core.settings;

import dev.chartermcp.core.request.Hosts;
import dev.chartermcp.common.Variables;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the server listens and how it is reached.
 *
 * @param publicUrl the origin from which every advertised URL is built
 * @param allowedHosts beside loopback; absent if the {@code Host} header is not checked
 */
public record HttpSettings(
        InetAddress address,
        int port,
        @Nullable String publicUrl,
        @Nullable Set<String> allowedHosts,
        List<IpSubnetFilterRule> trustedProxies) {

    static HttpSettings read(Variables variables, int defaultPort) {
        String publicUrl = readPublicUrl(variables);
        Set<String> hosts = Stream.concat(variables.list("ALLOWED_HOSTS").stream(), Stream.ofNullable(publicUrl))
                .map(host -> Hosts.withoutPort(host.replaceAll("^https?://|/$", "")))
                .collect(Collectors.toUnmodifiableSet());
        boolean unchecked = hosts.contains("*") || (hosts.isEmpty() && variables.production());
        String portSetting = variables.text("PORT").isPresent() ? "PORT" : "MCP_PORT";
        return new HttpSettings(
                readAddress(variables),
                variables.integer(portSetting, defaultPort, 0, 65_535),
                publicUrl,
                unchecked ? null : hosts,
                variables.list("TRUSTED_PROXIES").stream()
                        .flatMap(range -> readRange(variables, range).stream())
                        .toList());
    }

    private static @Nullable String readPublicUrl(Variables variables) {
        URI url = variables.url("PUBLIC_URL").orElse(null);
        if (url == null) {
            return null;
        }
        if (!url.getRawPath().isEmpty()) {
            variables.problem("PUBLIC_URL must be an origin, with no path: %s://%s."
                    .formatted(url.getScheme(), url.getAuthority()));
        }
        if (variables.production() && !url.getScheme().equals("https")) {
            variables.problem("PUBLIC_URL must be https in production.");
        }
        return Hosts.canonicalOrigin(url.toString());
    }

    private static InetAddress readAddress(Variables variables) {
        String host = variables.text("MCP_HOST").orElse(variables.production() ? "0.0.0.0" : "127.0.0.1");
        try {
            return InetAddress.getAllByName(host)[0];
        } catch (UnknownHostException unknown) {
            variables.problem("MCP_HOST is \"%s\"; it must be an address such as 0.0.0.0.".formatted(host));
            return InetAddress.getLoopbackAddress();
        }
    }

    private static Optional<IpSubnetFilterRule> readRange(Variables variables, String range) {
        String[] parts = range.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        int bits = address == null ? 0 : address.getAddress().length * Byte.SIZE;
        String prefix = parts.length == 2 ? parts[1] : String.valueOf(bits);
        if (address == null || !prefix.matches("\\d{1,3}") || Integer.parseInt(prefix) > bits) {
            variables.problem(
                    "TRUSTED_PROXIES holds \"%s\"; each entry must be an IP address or a range such as 10.0.0.0/8."
                            .formatted(range));
            return Optional.empty();
        }
        return Optional.of(new IpSubnetFilterRule(address, Integer.parseInt(prefix), IpFilterRuleType.ACCEPT));
    }
}
