package dev.chartermcp.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.Variables;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Arithmetic on addresses: nothing here opens a socket. */
class AddressPolicyTest {
    private final AddressPolicy byDefault = new AddressPolicy(List.of(), Assertions::fail);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "10.1.2.3",
                "100.64.0.1",
                "127.9.9.9",
                "169.254.0.1",
                "172.31.255.255",
                "192.168.0.1",
                "198.19.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fe80::1",
                "fd00::1",
                "ff02::1",
                "::ffff:10.0.0.1",
                "::7f00:1",
                "64:ff9b::a00:1",
                "2002:a00:1::",
                "2001::1"
            })
    void refusesWhatIsNotPublic(String address) {
        assertThat(byDefault.permits("host.test", literal(address))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"11.0.0.0", "100.128.0.0", "172.15.255.255", "172.32.0.0", "223.255.255.255", "2003::"})
    void permitsTheNeighboursOfRefusedBlocks(String address) {
        assertThat(byDefault.permits("host.test", literal(address))).isTrue();
    }

    @Test
    void theOperatorAllowsNamesAddressesAndBlocks() {
        var policy = new AddressPolicy(List.of("Wiki.test", "10.1.0.0/16", "::1"), Assertions::fail);

        assertThat(policy.permits("wiki.test", literal("192.168.0.1"))).isTrue();
        assertThat(policy.permits("other.test", literal("10.1.255.1"))).isTrue();
        assertThat(policy.permits("other.test", literal("::1"))).isTrue();
        assertThat(policy.permits("other.test", literal("10.2.0.1"))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://wiki.test", "wiki.test:8080", "10.0.0.0/33", "*"})
    void aMistypedEntryStopsTheStart(String entry) {
        var variables = new Variables(Map.of(AddressPolicy.SETTING, entry));

        assertThat(new AddressPolicy(variables.list(AddressPolicy.SETTING), variables::problem)
                        .permits("wiki.test", literal("10.0.0.1")))
                .isFalse();
        assertThatThrownBy(variables::check).hasMessageContaining(AddressPolicy.SETTING);
    }

    private static InetAddress literal(String address) {
        return NetUtil.createInetAddressFromIpAddressString(address);
    }
}
