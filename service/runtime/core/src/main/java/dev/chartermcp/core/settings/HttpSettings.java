package dev.chartermcp.core.settings;

import dev.chartermcp.core.request.Hosts;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the server is reached.
 *
 * @param publicUrl the origin from which every advertised URL is built
 * @param allowedHosts beside loopback; absent if the {@code Host} header is not checked
 */
public record HttpSettings(
        @Nullable String publicUrl, @Nullable Set<String> allowedHosts, List<IpSubnetFilterRule> trustedProxies) {

    static HttpSettings read(SettingsReader reader) {
        String publicUrl = readPublicUrl(reader);
        Set<String> hosts = Stream.concat(reader.properties().allowedHosts().stream(), Stream.ofNullable(publicUrl))
                .map(host -> Hosts.withoutPort(host.replaceAll("^https?://|/$", "")))
                .collect(Collectors.toUnmodifiableSet());
        boolean unchecked =
                hosts.contains("*") || (hosts.isEmpty() && reader.properties().inProduction());
        return new HttpSettings(
                publicUrl,
                unchecked ? null : hosts,
                reader.properties().trustedProxies().stream()
                        .flatMap(range -> readRange(reader, range).stream())
                        .toList());
    }

    private static @Nullable String readPublicUrl(SettingsReader reader) {
        URI url = reader.url("charter.public-url", reader.properties().publicUrl());
        if (url == null) {
            return null;
        }
        if (!url.getRawPath().isEmpty()) {
            reader.problem("PUBLIC_URL must be an origin, with no path: %s://%s."
                    .formatted(url.getScheme(), url.getAuthority()));
        }
        if (reader.properties().inProduction() && !url.getScheme().equals("https")) {
            reader.problem("PUBLIC_URL must be https in production.");
        }
        return Hosts.canonicalOrigin(url.toString());
    }

    private static Optional<IpSubnetFilterRule> readRange(SettingsReader reader, String range) {
        String[] parts = range.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        int bits = address == null ? 0 : address.getAddress().length * Byte.SIZE;
        String prefix = parts.length == 2 ? parts[1] : String.valueOf(bits);
        if (address == null || !prefix.matches("\\d{1,3}") || Integer.parseInt(prefix) > bits) {
            reader.problem(
                    "TRUSTED_PROXIES holds \"%s\"; each entry must be an IP address or a range such as 10.0.0.0/8."
                            .formatted(range));
            return Optional.empty();
        }
        return Optional.of(new IpSubnetFilterRule(address, Integer.parseInt(prefix), IpFilterRuleType.ACCEPT));
    }
}
