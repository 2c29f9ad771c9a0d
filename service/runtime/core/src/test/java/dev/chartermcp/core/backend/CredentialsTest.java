package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.testing.FakeBackend;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsTest {
    private static final String MANY = """
            {'credentials': {
              'schemes': [
                {'name': 'jwt', 'type': 'bearer'}, {'name': 'login', 'type': 'basic'},
                {'name': 'app-id', 'type': 'query', 'field': 'app'}, {'name': 'session', 'type': 'cookie', 'field': 'sid'},
                {'name': 'admin', 'type': 'header', 'field': 'X-Key'}],
              'usual': ['jwt', 'login', 'app-id', 'session'],
              'operations': {'open': [], 'purge': ['admin'], 'signIn': ['login']}}}""";
    private static final FakeBackend API = new FakeBackend();
    private static final String URL = "NOTES_URL=" + API.url();

    @BeforeEach
    void forget() {
        API.reset();
    }

    @AfterAll
    static void stop() {
        API.close();
    }

    @ParameterizedTest(name = "{0} with {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                             | ``                                      | /a
            ``                                                             | TOKEN=t                                 | /a Authorization=Bearer t
            ``                                                             | TOKEN=token t;AUTH_HEADER=Authorization | /a Authorization=token t
            'type': 'basic'                                                | TOKEN=t;AUTH_HEADER=X-Key               | /a X-Key=t
            'type': 'bearer'                                               | TOKEN=t                                 | /a Authorization=Bearer t
            'type': 'basic'                                                | TOKEN=Aladdin:open sesame               | /a Authorization=Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==
            'type': 'basic'                                                | TOKEN=test:123£                         | /a Authorization=Basic dGVzdDoxMjPCow==
            'type': 'basic'                                                | TOKEN=key                               | /a Authorization=Basic a2V5Og==
            'type': 'header', 'field': 'X-Key'                             | TOKEN=t                                 | /a X-Key=t
            'type': 'header', 'field': 'Authorization', 'prefix': 'token ' | TOKEN=t                                 | /a Authorization=token t
            'type': 'header', 'field': 'Authorization', 'prefix': 'token ' | TOKEN=Token t                           | /a Authorization=Token t
            'type': 'query', 'field': 'api key'                            | TOKEN=a+b&c                             | /a?api%20key=a%2Bb%26c
            'type': 'cookie', 'field': 'sid'                               | TOKEN=a=b                               | /a Cookie=sid=a=b
            'type': 'cookie', 'field': 'sid'                               | CREDENTIAL_ONLY=t                       | /a Cookie=sid=t
            """)
    void theTokenGoesByTheOnlySchemeOrAsItIsTold(String scheme, String variables, String sent) {
        String declared = scheme.isEmpty() ? "{}" : "{'credentials': {'schemes': [{'name': 'only', " + scheme + "}]}}";

        assertThat(sent(declared, variables, "a")).isEqualTo(sent);
    }

    @ParameterizedTest(name = "{1} with {0}")
    @CsvSource(delimiter = '|', textBlock = """
            TOKEN=t                                          | a      | /a Authorization=Bearer t
            TOKEN=t;CREDENTIAL_APP_ID=i;CREDENTIAL_SESSION=s | a      | /a?app=i Authorization=Bearer t Cookie=sid=s
            TOKEN=t;CREDENTIAL_APP_ID=i;CREDENTIAL_ADMIN=k   | open   | /open
            TOKEN=t;CREDENTIAL_APP_ID=i;CREDENTIAL_ADMIN=k   | purge  | /purge X-Key=k
            TOKEN=t;CREDENTIAL_ADMIN=k                       | a      | /a Authorization=Bearer t
            TOKEN=t;CREDENTIAL_LOGIN=a:b                     | a      | /a Authorization=Bearer t
            TOKEN=t;CREDENTIAL_LOGIN=a:b                     | signIn | /signIn Authorization=Basic YTpi
            CREDENTIAL_LOGIN=a:b                             | a      | /a Authorization=Basic YTpi
            """)
    void eachOperationGetsThoseOfItsOwnSchemes(String variables, String operation, String sent) {
        assertThat(sent(MANY, variables, operation)).isEqualTo(sent);
    }

    @Test
    void everyEncodingIsKnownForASecretButAUsersNameIsNot() {
        try (var notes = DeclaredBackend.of(
                MANY,
                URL,
                "NOTES_TOKEN=token abcdefgh",
                "NOTES_CREDENTIAL_LOGIN=Aladdin:open sesame",
                "NOTES_CREDENTIAL_APP_ID=a+b/cdefg")) {
            assertThat(notes.backend()
                            .secretsOf(Sender.server(Trace.start()))
                            .inData()
                            .blank("abcdefgh, Aladdin, open sesame, QWxhZGRpbjpvcGVuIHNlc2FtZQ==, a%2Bb%2Fcdefg"))
                    .isEqualTo("[secret], Aladdin, [secret], [secret], [secret]");
        }
        assertThat(DeclaredBackend.settings(MANY, URL, "NOTES_CREDENTIAL_LOGIN=a:hunter2")
                        .toString())
                .doesNotContain("hunter2");
    }

    @Test
    void aRefusalNamesWhatIsNotSet() {
        API.answers(401, "{}");
        try (var notes = DeclaredBackend.of(MANY, URL)) {
            assertThat(notes.failureOf("GET", "purge").hint())
                    .contains("no credential", "NOTES_CREDENTIAL_ADMIN")
                    .doesNotContain("LOGIN");
        }
    }

    @Test
    void anOperationsOwnServerIsCalledOnlyIfTheOperatorHasNamedIt() {
        try (var files = new FakeBackend()) {
            String declared =
                    "{'servers': [{'name': 'files', 'url': '%s/up', 'operations': ['put']}, {'name': 'old', 'url': '/v1/', 'operations': ['was']}]}"
                            .formatted(files.url());
            try (var notes = DeclaredBackend.of(declared, URL + "/v2", "NOTES_TOKEN=t")) {
                ToolException unset = notes.failureOf("POST", "put");
                notes.get("was");

                assertThat(unset.code()).isEqualTo("BACKEND_NOT_CONFIGURED");
                assertThat(unset.hint()).contains("NOTES_URL_FILES=" + files.url() + "/up");
                assertThat(files.calls()).isEmpty();
            }
            try (var notes = DeclaredBackend.of(
                    declared, URL + "/v2", "NOTES_TOKEN=t", "NOTES_URL_FILES=" + files.url() + "/mine")) {
                notes.get("put");
                notes.get("a");
            }
            assertThat(files.calls()).map(CredentialsTest::shown).containsExactly("/mine/put Authorization=Bearer t");
            assertThat(API.calls()).map(FakeBackend.Request::target).containsExactly("/v1/was", "/v2/a");
        }
    }

    @Test
    void noSpellingOfAnotherHostPassesForTheBackendsOrigin() {
        for (String url : List.of(
                "//127.0.0.1:2/a",
                "http://127.0.0.1:1@127.0.0.2/",
                "https://127.0.0.1:1",
                "http://127.0.0.1:12",
                "{region}/a")) {
            String declared = "{'servers': [{'name': 'files', 'url': '" + url + "', 'operations': ['put']}]}";

            assertThat(DeclaredBackend.settings(declared, "NOTES_URL=http://127.0.0.1:1")
                            .remote()
                            .servers())
                    .as(url)
                    .isEmpty();
        }
    }

    @Test
    void aNewVersionIsCoveredUnlessItTakesASecretSomewhereNew() {
        String withServer =
                MANY.replaceFirst("\\{", "{'servers': [{'name': 'files', 'url': 'x', 'operations': ['put']}],");
        RemoteBackend now = remoteOf(withServer);

        assertThat(remoteOf(withServer)).isEqualTo(now);
        assertThat(now.covers(remoteOf(withServer.replace("'open': []", "'open': [], 'new': ['admin']"))))
                .isTrue();
        assertThat(now.covers(remoteOf(withServer.replace("['put']", "['put', 'purge']"))))
                .isFalse();
        assertThat(now.covers(remoteOf(withServer.replace("'header'", "'query'"))))
                .isFalse();
        assertThat(remoteOf(MANY).covers(now)).isFalse();
    }

    @Test
    void badSettingsAreListedTogetherAndNotShown() {
        assertThatThrownBy(() -> DeclaredBackend.settings(
                        MANY.replaceFirst("\\{", "{'servers': [{'name': 'files', 'url': 'x', 'operations': []}],"),
                        URL,
                        "NOTES_TOKEN=t",
                        "NOTES_CREDENTIAL_ADMIN=hunter2\nX: y",
                        "NOTES_CREDENTIAL_SESSION=hunter2; a=b",
                        "NOTES_URL_FILES=ftp://hunter2",
                        "NOTES_OAUTH_CLIENT_ID=c",
                        "NOTES_OAUTH_CLIENT_AUTH=jwt",
                        "NOTES_TLS_CA_FILE=-----BEGIN hunter2",
                        "BACKEND_PROXY=socks5://a:hunter2@127.0.0.1:1"))
                .hasMessageContainingAll(
                        "NOTES_CREDENTIAL_ADMIN must be printable ASCII",
                        "NOTES_CREDENTIAL_SESSION must be one cookie's value",
                        "NOTES_URL_FILES must be an http or https URL",
                        "NOTES_OAUTH_CLIENT_SECRET is missing",
                        "NOTES_OAUTH_TOKEN_URL is missing",
                        "NOTES_OAUTH_CLIENT_AUTH is \"jwt\"",
                        "Set only one",
                        "NOTES_TLS_CA_FILE must be the path",
                        "BACKEND_PROXY must be an http URL")
                .hasMessageNotContaining("hunter2");
    }

    private static RemoteBackend remoteOf(String declared) {
        return DeclaredBackend.settings(
                        declared,
                        URL,
                        "NOTES_TOKEN=t",
                        "NOTES_CREDENTIAL_ADMIN=k",
                        "NOTES_URL_FILES=http://127.0.0.1:2")
                .remote();
    }

    private static String sent(String declared, String variables, String operation) {
        String[] all = Stream.concat(
                        Stream.of(URL),
                        Stream.of(variables.split(";", -1))
                                .filter(one -> !one.isEmpty())
                                .map(one -> "NOTES_" + one))
                .toArray(String[]::new);
        try (var notes = DeclaredBackend.of(declared, all)) {
            notes.get(operation);
        }
        return shown(API.calls().get(0));
    }

    private static String shown(FakeBackend.Request request) {
        return request.target()
                + Stream.of("Authorization", "X-Key", "Cookie")
                        .flatMap(name -> request.headers().getAll(name).stream().map(value -> " " + name + "=" + value))
                        .collect(Collectors.joining());
    }
}
