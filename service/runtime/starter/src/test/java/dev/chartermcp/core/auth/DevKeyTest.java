package dev.chartermcp.core.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.core.catalogue.Catalogues;
import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.core.request.IncomingRequest;
import dev.chartermcp.core.request.RequestRefusedException;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.testing.TestClient;
import dev.chartermcp.testing.TestServer;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpCookie;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.AbstractServerHttpRequest;
import org.springframework.http.server.reactive.SslInfo;
import org.springframework.util.MultiValueMap;
import reactor.core.publisher.Flux;
import reactor.netty.Connection;

class DevKeyTest {
    private static TestServer server;

    @BeforeAll
    static void start() {
        server = new TestServer("ALLOW_DEV_KEY=true", "CORS_ORIGINS=*", "ALLOWED_HOSTS=charter.example");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    void worksFromThisMachineAsTheDevelopmentTenant() {
        server.client()
                .as(DevKey.VALUE)
                .with("Origin", "http://localhost:6274")
                .call("get_agent", "{\"agentId\":\"a\"}")
                .result();

        assertThat(server.backend.calls().get(0).headers().get("X-MCP-Organization-Id"))
                .isEqualTo(DevKey.ORGANIZATION);
    }

    @ParameterizedTest(name = "is refused with {0}: {1}")
    @CsvSource({
        "Host, charter.example",
        "Origin, https://evil.example",
        "Origin, http://localhost.evil.example",
        "Origin, null",
        "X-Forwarded-For, 127.0.0.1",
        "X-Forwarded-Proto, https",
        "X-Forwarded-Host, localhost",
        "Forwarded, for=127.0.0.1",
        "X-Real-IP, 127.0.0.1",
        "CF-Connecting-IP, 127.0.0.1",
        "Via, 1.1 proxy"
    })
    void isRefusedIfTheRequestMayHaveComeFromElsewhere(String header, String value) {
        TestClient client = server.client().with(header, value);

        assertThat(client.as("dsk_acme").rpc("ping").status()).isEqualTo(200);
        assertThat(client.as(DevKey.VALUE).rpc("ping").status()).isEqualTo(401);
    }

    @ParameterizedTest(name = "is refused with {0}")
    @ValueSource(strings = {"ALLOW_DEV_KEY=false", "NODE_ENV=production", "PUBLIC_URL=https://charter.example"})
    void isRefusedBySettings(String setting) throws IOException {
        try (var other = new TestServer("ALLOW_DEV_KEY=true", "DESK_SERVICE_KEY=" + DevKey.VALUE, setting)) {
            assertThat(other.client().as(DevKey.VALUE).rpc("ping").status()).isEqualTo(401);
        }
    }

    @Test
    void isRefusedFromAnotherMachine() {
        ServedCatalogue catalogue = server.bean(Catalogues.class).first();

        assertThat(new DevKey()
                        .verify(DevKey.VALUE, requestFrom("127.0.0.1"), catalogue)
                        .block())
                .isNotNull();
        assertThatThrownBy(new DevKey().verify(DevKey.VALUE, requestFrom("192.0.2.7"), catalogue)::block)
                .isInstanceOf(RequestRefusedException.class);
    }

    /** Only the connection's peer is made up: no socket is opened. */
    private static IncomingRequest requestFrom(String peer) {
        var address = new InetSocketAddress(peer, 1);
        var channel = new EmbeddedChannel() {
            @Override
            protected SocketAddress remoteAddress0() {
                return address;
            }
        };
        var headers = new HttpHeaders();
        headers.set("Host", "localhost");
        var request = new AbstractServerHttpRequest(HttpMethod.POST, URI.create("/mcp"), null, headers) {
            @Override
            public InetSocketAddress getRemoteAddress() {
                return address;
            }

            @Override
            @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
            public <T> T getNativeRequest() {
                return (T) Connection.from(channel);
            }

            @Override
            public Flux<DataBuffer> getBody() {
                return Flux.empty();
            }

            @Override
            protected MultiValueMap<String, HttpCookie> initCookies() {
                return MultiValueMap.fromSingleValue(Map.of());
            }

            @Override
            protected SslInfo initSslInfo() {
                return null;
            }
        };
        return new IncomingRequest(request, Trace.start(), null, List.of());
    }
}
