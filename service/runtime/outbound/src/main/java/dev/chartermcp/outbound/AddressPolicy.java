package dev.chartermcp.outbound;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Which addresses may be called: public ones, and whatever the operator lists. */
final class AddressPolicy {
    static final String SETTING = "OUTBOUND_ALLOWED_HOSTS";

    /** IPv6 outside global unicast is never public. That rules out the mapped, compatible and NAT64 forms of IPv4. */
    private static final List<AddressRange> UNICAST = AddressRange.of("0.0.0.0/0", "2000::/3");

    private static final List<AddressRange> SPECIAL_PURPOSE = AddressRange.of(
            "0.0.0.0/8", // this host
            "10.0.0.0/8", // private
            "100.64.0.0/10", // carrier-grade NAT
            "127.0.0.0/8", // loopback
            "169.254.0.0/16", // link-local
            "172.16.0.0/12", // private
            "192.0.0.0/24", // protocol assignments
            "192.0.2.0/24", // documentation
            "192.88.99.0/24", // 6to4 relays
            "192.168.0.0/16", // private
            "198.18.0.0/15", // benchmarking
            "198.51.100.0/24", // documentation
            "203.0.113.0/24", // documentation
            "224.0.0.0/3", // multicast, reserved and broadcast
            "2001::/23", // protocol assignments, Teredo among them
            "2001:db8::/32", // documentation
            "2002::/16", // 6to4, which wraps an IPv4 address
            "3fff::/20"); // documentation

    private final Set<String> allowedNames = new HashSet<>();
    private final List<AddressRange> allowedRanges = new ArrayList<>();

    AddressPolicy(List<String> allowedHosts, Consumer<String> problems) {
        for (String entry : allowedHosts) {
            var range = AddressRange.parse(entry);
            if (range.isPresent()) {
                allowedRanges.add(range.get());
            } else if (entry.matches("[\\w.-]+")) {
                allowedNames.add(entry.toLowerCase(Locale.ROOT));
            } else {
                problems.accept(SETTING + " must list host names, addresses or CIDR blocks with no scheme or port,"
                        + " such as localhost,10.0.0.0/8.");
            }
        }
    }

    boolean permits(String host, InetAddress address) {
        return allowedNames.contains(host.toLowerCase(Locale.ROOT))
                || within(allowedRanges, address)
                || (within(UNICAST, address) && !within(SPECIAL_PURPOSE, address));
    }

    private static boolean within(List<AddressRange> ranges, InetAddress address) {
        return ranges.stream().anyMatch(range -> range.contains(address));
    }
}
