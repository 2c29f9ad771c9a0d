package dev.chartermcp.core.request;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostsTest {
    @ParameterizedTest
    @CsvSource({
        "localhost, true",
        "LocalHost:3003, true",
        "127.8.0.1:80, true",
        "[::1], true",
        "[::1]:3003, true",
        "localhost3003, false",
        "localhost:65535, true",
        "localhost:, false",
        "localhost:0, false",
        "localhost:65536, false",
        "[::1]:, false",
        "localhost.example, false",
        "localhost:80@evil.example, false",
        "127.0.0.1.example, false",
        "127.0.0.256, false",
        "'', false"
    })
    void onlyThisMachinesOwnNamesAreLoopback(String authority, boolean loopback) {
        assertThat(Hosts.isLoopback(authority)).isEqualTo(loopback);
    }

    @ParameterizedTest
    @CsvSource({
        "HTTPS://Example.com:443/, https://example.com",
        "http://example.com:80, http://example.com",
        "https://example.com:80, https://example.com:80",
        "https://example.com:8443:443, https://example.com:8443:443",
        "http://example.com:8080, http://example.com:8080"
    })
    void anOriginIsSpeltAsABrowserWould(String origin, String canonical) {
        assertThat(Hosts.canonicalOrigin(origin)).isEqualTo(canonical);
    }
}
