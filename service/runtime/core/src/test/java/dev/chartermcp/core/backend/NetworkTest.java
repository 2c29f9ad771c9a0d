package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.spi.ToolException;
import dev.chartermcp.testing.FakeBackend;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The name {@code api.test} is only ever given to a proxy on loopback, and is never looked up. */
class NetworkTest {
    private static final String PROXY_LOGIN = "proxy-authorization: Basic YW5uOnBAc3M=";

    private static TestAuthority ours;
    private static TestAuthority other;
    private static String trustOurs;

    @BeforeAll
    static void issue(@TempDir Path folder) throws Exception {
        ours = TestAuthority.in(folder.resolve("ours"));
        ours.issue("server", 2, "127.0.0.1", "api.test");
        ours.issue("misnamed", 2, "other.test");
        ours.issue("expired", -1, "127.0.0.1");
        ours.issue("client", 2, "client.test");

        other = TestAuthority.in(folder.resolve("other"));
        other.issue("client", 2, "client.test");
        trustOurs = "NOTES_TLS_CA_FILE=" + ours.file("ca.crt");
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyIfItIsSet() throws IOException {
        try (var server = secure("server")) {
            assertHandshakeFails(server, "not from an authority", "NOTES_TLS_CA_FILE");
            assertThat(status(urlOf(server), trustOurs)).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @CsvSource({"misnamed, not valid for this host name, use a name", "expired, has expired, renewed"})
    void aCertificateMustBeForThatHostAndForNow(String certificate, String cause, String remedy) throws IOException {
        try (var server = secure(certificate)) {
            assertHandshakeFails(server, cause, remedy, trustOurs);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void aBackendThatWantsAClientCertificateGetsItOrIsSaidToRefuse(String version) throws IOException {
        var socket = (SSLServerSocket)
                ours.contextOf("server").getServerSocketFactory().createServerSocket();
        socket.setNeedClientAuth(true);
        socket.setEnabledProtocols(new String[] {version});
        try (var server = new SocketServer(socket, (head, client) -> SocketServer.reply(client, 200))) {

            assertHandshakeFails(server, "", "NOTES_TLS_CERT_FILE", trustOurs);
            assertHandshakeFails(
                    server,
                    "",
                    "NOTES_TLS_CERT_FILE",
                    trustOurs,
                    "NOTES_TLS_CERT_FILE=" + other.file("client.crt"),
                    "NOTES_TLS_KEY_FILE=" + other.file("client.key"));
            assertThat(status(
                            urlOf(server),
                            trustOurs,
                            "NOTES_TLS_CERT_FILE=" + ours.file("client.crt"),
                            "NOTES_TLS_KEY_FILE=" + ours.file("client.locked.key"),
                            "NOTES_TLS_KEY_PASSWORD=sesame"))
                    .isEqualTo(200);
        }
    }

    @Test
    void aWriteThatNeverGotPastTheHandshakeHasAKnownOutcome() throws IOException {
        try (var plain = new FakeBackend();
                var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(failure("NOTES_URL=" + plain.url().replace("http", "https")))
                    .hasMessageContaining("TLS handshake");
            ToolException late = failure("NOTES_URL=https://127.0.0.1:" + silent.getLocalPort(), "BACKEND_TIMEOUT=200");
            assertThat(late.hint()).startsWith("Nothing was changed");
        }
    }

    @Test
    void aKeyThatCannotBeUsedStopsTheStart() {
        String url = "NOTES_URL=https://127.0.0.1:1";
        String certificate = "NOTES_TLS_CERT_FILE=" + ours.file("client.crt");

        assertThatThrownBy(() -> DeclaredBackend.settings(
                        "{}",
                        url,
                        certificate,
                        "NOTES_TLS_KEY_FILE=" + other.file("client.key"),
                        "NOTES_TLS_CA_FILE=" + ours.file("client.key")))
                .hasMessageContainingAll("NOTES_TLS_KEY_FILE is not that of", "NOTES_TLS_CA_FILE holds no certificate");
        assertThatThrownBy(() -> DeclaredBackend.settings(
                        "{}", url, certificate, "NOTES_TLS_KEY_FILE=" + ours.file("client.locked.key")))
                .hasMessageContaining("another password");
        assertThatThrownBy(() -> DeclaredBackend.settings("{}", url, certificate))
                .hasMessageContaining("NOTES_TLS_CERT_FILE holds no private key");
    }

    @Test
    void httpsIsTunnelledAndTheNameIsStillVerified() throws IOException {
        try (var server = secure("server");
                var proxy = plain((head, client) -> SocketServer.tunnel(client, server.port()))) {
            assertThat(status("NOTES_URL=https://api.test/v1", "NOTES_TOKEN=ours", trustOurs, through(proxy)))
                    .isEqualTo(200);
            assertThat(failure("NOTES_URL=https://wrong.test", trustOurs, through(proxy)))
                    .hasMessageContaining("not valid for this host name");

            assertThat(proxy.heads.get(0))
                    .startsWith("CONNECT api.test:443 ")
                    .containsIgnoringCase(PROXY_LOGIN)
                    .doesNotContain("ours");
            assertThat(server.heads)
                    .singleElement()
                    .asString()
                    .startsWith("GET /v1/a ")
                    .contains("Bearer ours")
                    .doesNotContainIgnoringCase("proxy");
        }
    }

    @Test
    void plainHttpIsHandedToTheProxyWhole() throws IOException {
        try (var proxy = plain((head, client) -> SocketServer.reply(client, 200))) {
            assertThat(status("NOTES_URL=http://api.test:81/v1", through(proxy)))
                    .isEqualTo(200);

            assertThat(proxy.heads.get(0))
                    .startsWith("GET http://api.test:81/v1/a ")
                    .containsIgnoringCase(PROXY_LOGIN)
                    .containsIgnoringCase("host: api.test:81");
        }
    }

    @Test
    void aProxyThatRefusesOrIsDownIsNamed() throws IOException {
        String setting;
        try (var proxy = plain((head, client) -> SocketServer.reply(client, 407))) {
            setting = through(proxy);
            assertThat(failure("NOTES_URL=https://api.test", setting))
                    .hasMessageContaining("The proxy answered HTTP 407");
            assertThat(failure("NOTES_URL=http://api.test", setting).hint()).contains("BACKEND_PROXY");
        }
        for (String scheme : new String[] {"http", "https"}) {
            assertThat(failure("NOTES_URL=" + scheme + "://api.test", setting))
                    .hasMessageContaining("through the proxy");
        }
    }

    @Test
    void thisMachineIsNeverProxiedAndOtherProgramsVariablesAreNotRead() throws IOException {
        try (var api = new FakeBackend();
                var proxy = plain((head, client) -> SocketServer.reply(client, 502))) {
            assertThat(status("NOTES_URL=" + api.url(), through(proxy))).isEqualTo(200);
            assertThat(proxy.heads).isEmpty();
            assertThat(DeclaredBackend.settings("{}", "NOTES_URL=" + api.url(), "HTTPS_PROXY=http://127.0.0.1:1")
                            .remote()
                            .proxy())
                    .isNull();
        }
    }

    @ParameterizedTest(name = "{1} with {0}")
    @CsvSource(delimiter = '|', textBlock = """
            none                 | LOCALHOST.     | false
            none                 | a.localhost    | false
            none                 | 127.8.9.1      | false
            none                 | [::1]          | false
            none                 | 127.0.0.1.test | true
            *                    | api.test       | false
            a.test, .Corp.test   | api.corp.test  | false
            *.corp.test          | corp.test      | false
            corp.test            | notcorp.test   | true
            corp.test:443        | corp.test      | false
            corp.test:8443       | corp.test      | true
            192.0.2.0/24         | 192.0.2.7      | false
            192.0.2.0/25         | 192.0.2.200    | true
            192.0.2.0/99,::1/8   | 192.0.2.7      | true
            2001:db8::/32        | [2001:db8::1]  | false
            2001:db8::443        | [2001:db8::443] | false
            """)
    void theExceptionsAreReadAsNoProxyIs(String exceptions, String host, boolean proxied) {
        var settings = DeclaredBackend.settings(
                "{}", "NOTES_URL=http://127.0.0.1:1", "BACKEND_PROXY=http://127.0.0.1:2", "NO_PROXY=" + exceptions);

        assertThat(settings.remote().proxy().appliesTo(host, 443)).isEqualTo(proxied);
    }

    private static void assertHandshakeFails(SocketServer server, String cause, String remedy, String... variables) {
        ToolException error = failure(
                Stream.concat(Stream.of(urlOf(server)), Stream.of(variables)).toArray(String[]::new));

        assertThat(error).hasMessageContainingAll("TLS handshake", cause);
        assertThat(error.code()).isEqualTo("BACKEND_TLS_FAILED");
        assertThat(error.hint()).contains("Nothing was changed", remedy);
        assertThat(server.heads).isEmpty();
    }

    private static ToolException failure(String... variables) {
        try (var notes = DeclaredBackend.of("{}", variables)) {
            return notes.failureOf("POST", "a");
        }
    }

    private static int status(String... variables) {
        try (var notes = DeclaredBackend.of("{}", variables)) {
            return notes.get("a").status();
        }
    }

    private static SocketServer secure(String certificate) throws IOException {
        return new SocketServer(
                ours.contextOf(certificate).getServerSocketFactory().createServerSocket(),
                (head, client) -> SocketServer.reply(client, 200));
    }

    private static SocketServer plain(SocketServer.Answer answer) throws IOException {
        return new SocketServer(new ServerSocket(), answer);
    }

    private static String urlOf(SocketServer server) {
        return "NOTES_URL=https://127.0.0.1:" + server.port();
    }

    private static String through(SocketServer proxy) {
        return "BACKEND_PROXY=http://ann:p%40ss@127.0.0.1:" + proxy.port();
    }
}
