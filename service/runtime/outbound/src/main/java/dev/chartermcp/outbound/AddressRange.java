package dev.chartermcp.outbound;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A CIDR block: the addresses of {@code width} bits that share their first {@code prefix} with {@code network}. */
record AddressRange(BigInteger network, int width, int prefix) {

    /** Reads {@code 10.0.0.0/8}, {@code fd00::/8} or a single address. It never looks a name up. */
    static Optional<AddressRange> parse(String text) {
        String[] parts = text.split("/", 2);
        byte[] address = NetUtil.createByteArrayFromIpAddressString(parts[0]);
        if (address == null || (parts.length == 2 && !parts[1].matches("\\d{1,3}"))) {
            return Optional.empty();
        }
        int width = address.length * Byte.SIZE;
        int prefix = parts.length == 2 ? Integer.parseInt(parts[1]) : width;
        return prefix > width
                ? Optional.empty()
                : Optional.of(new AddressRange(new BigInteger(1, address), width, prefix));
    }

    static List<AddressRange> of(String... blocks) {
        return Stream.of(blocks).map(block -> parse(block).orElseThrow()).toList();
    }

    boolean contains(InetAddress address) {
        byte[] bytes = address.getAddress();
        return bytes.length * Byte.SIZE == width
                && new BigInteger(1, bytes).xor(network).bitLength() <= width - prefix;
    }
}
