package dev.chartermcp.core.request;

import static java.util.Objects.requireNonNullElse;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Whom a request counts against before anyone is identified.
 *
 * @param name an IPv4 address or an IPv6 /64, with the proxy that named it if there is one
 * @param proxy the peer on whose unconfirmed word the address is taken
 */
public record RequestSource(String name, @Nullable String proxy) {
    private static final int NETWORK_BYTES = 8;

    public static RequestSource of(InetAddress address) {
        return new RequestSource(networkOf(address), null);
    }

    /** The proxy is part of the name, so that one peer cannot use up the attempts of another's clients. */
    public static RequestSource namedBy(InetAddress proxy, InetAddress address) {
        return new RequestSource(networkOf(address) + " via " + networkOf(proxy), networkOf(proxy));
    }

    /** Who holds the connection. */
    public String peer() {
        return requireNonNullElse(proxy, name);
    }

    /** Whoever has one IPv6 address has its whole /64. */
    private static String networkOf(InetAddress address) {
        byte[] bytes = address.getAddress();
        if (bytes.length <= NETWORK_BYTES) {
            return NetUtil.bytesToIpAddress(bytes);
        }
        Arrays.fill(bytes, NETWORK_BYTES, bytes.length, (byte) 0);
        return NetUtil.bytesToIpAddress(bytes) + "/64";
    }
}
