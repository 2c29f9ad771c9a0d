package dev.chartermcp.core.request;

import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.springframework.http.HttpHeaders;

/** Works out where a request came from, behind proxies. */
record ClientAddresses(InetAddress peer, HttpHeaders headers, List<IpSubnetFilterRule> trustedProxies) {
    /** The nearest hop that is not a trusted proxy. */
    InetAddress confirmed() {
        InetAddress address = peer;
        String[] hops = hops();
        for (int i = hops.length - 1; i >= 0 && isTrustedProxy(address); i--) {
            InetAddress before = NetUtil.createInetAddressFromIpAddressString(hops[i].strip());
            if (before == null) {
                break;
            }
            address = before;
        }
        return address;
    }

    /** With no proxy named, one on this machine or network is likely, and its clients must not share one limit. */
    RequestSource forLimits() {
        if (!trustedProxies.isEmpty() || !isPrivate(peer)) {
            return RequestSource.of(confirmed());
        }
        String[] hops = hops();
        InetAddress last = NetUtil.createInetAddressFromIpAddressString(hops[hops.length - 1].strip());
        return last == null ? RequestSource.of(peer) : RequestSource.namedBy(peer, last);
    }

    private String[] hops() {
        List<String> forwarded = headers.getOrEmpty("X-Forwarded-For");
        return String.join(",", forwarded.isEmpty() ? headers.getOrEmpty("X-Real-IP") : forwarded)
                .split(",", -1);
    }

    private boolean isTrustedProxy(InetAddress address) {
        var socket = new InetSocketAddress(address, 0);
        return trustedProxies.stream().anyMatch(range -> range.matches(socket));
    }

    private static boolean isPrivate(InetAddress address) {
        boolean uniqueLocal = address instanceof Inet6Address && (address.getAddress()[0] & 0xfe) == 0xfc;
        return uniqueLocal
                || address.isLoopbackAddress()
                || address.isSiteLocalAddress()
                || address.isLinkLocalAddress();
    }
}
