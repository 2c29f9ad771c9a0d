package dev.chartermcp.core.request;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class HostsPropertiesTest {

    @Property(seed = "25", tries = 2_000)
    void whatFollowsLocalhostIsAcceptedExactlyIfItIsAPortAsTheJdkWouldWriteIt(
            @ForAll @Chars({':', '0', '1', '6', '9', '-', '+', '@', '/', ' '}) @StringLength(max = 7) String rest) {
        String authority = "localhost:" + rest;

        assertThat(Hosts.isLoopback(authority)).isEqualTo(hasPlainPort(authority));
        assertThat(Hosts.isLoopbackOrigin("http://" + authority)).isEqualTo(hasPlainPort(authority));
    }

    private static boolean hasPlainPort(String authority) {
        try {
            int port = URI.create("http://" + authority).getPort();
            return port >= 1 && port <= 65_535 && authority.equals("localhost:" + port);
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }
}
