package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.testing.FakeBackend;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Mono;

class ErrorWordsTest {
    private static final String TOKEN = "tok/en+0123456789";
    private static final FakeBackend API = new FakeBackend();
    private static final DeclaredBackend NOTES =
            DeclaredBackend.of("{}", "NOTES_URL=" + API.url(), "NOTES_TOKEN=" + TOKEN);

    @AfterAll
    static void stop() {
        NOTES.close();
        API.close();
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            404 | {"message":"No repo","url":"/docs"}                    | NOT_FOUND            | No repo                | {"url":"/docs"}
            404 | {"statusCode":404,"message":"No cat"}                  | NOT_FOUND            | No cat                 | {"statusCode":404}
            404 | 404 page not found                                     | NOT_FOUND            | The backend answered with HTTP 404. It said: 404 page not found |
            404 | ``                                                     | NOT_FOUND            | The backend answered with HTTP 404. |
            409 | {"title":"Conflict","status":409,"detail":"Taken"}     | CONFLICT             | Conflict: Taken        |
            402 | {"error":{"message":"Declined","code":"card_declined"}} | BACKEND_ERROR       | Declined               | {"error":{"code":"card_declined"}}
            400 | {"code":21211,"message":"Bad number"}                  | INVALID_REQUEST      | Bad number             | {"code":21211}
            422 | {"detail":[{"loc":["a"],"msg":"Needed"}]}              | INVALID_REQUEST      | The backend answered with HTTP 422. | {"detail":[{"loc":["a"],"msg":"Needed"}]}
            400 | {"error":"Bad Request","message":["Too long"]}         | INVALID_REQUEST      | Bad Request            | {"message":["Too long"]}
            400 | ["Too long"]                                           | INVALID_REQUEST      | The backend answered with HTTP 400. | {"errors":["Too long"]}
            400 | "Too long"                                             | INVALID_REQUEST      | The backend answered with HTTP 400. It said: Too long |
            401 | {"message":"Admins only"}                              | BACKEND_UNAUTHORIZED | Admins only            |
            500 | {"message":"Disk full\\n\\tat a.B(B.java)","trace":"a"} | BACKEND_ERROR       | Disk full              |
            403 | <Error><Code>Denied</Code><Message><![CDATA[Not yours]]></Message></Error> | FORBIDDEN | The backend answered with HTTP 403. It said: Denied Not yours |
            503 | <html><style>p{}</style><!-- <b> --><SCRIPT>a<b</script><h1>Back at 5 &amp; after</h1> | BACKEND_UNAVAILABLE | The backend answered with HTTP 503. It said: Back at 5 & after |
            """)
    void theBackendsWordsArriveInAnyShape(int status, String body, String code, String message, String details) {
        ToolException error = failure(status, body);

        assertThat(error.code()).isEqualTo(code);
        assertThat(error).hasMessage(message);
        assertThat(error.details()).isEqualTo(details == null ? null : Json.MAPPER.readTree(details));
    }

    @Test
    void theyAreBoundedAndNoCutShowsPartOfASecret() {
        for (int before : new int[] {590, 1_990, 3_985}) {
            String text = "x".repeat(before) + TOKEN + "y".repeat(50_000);
            for (String body :
                    new String[] {text, "<p>" + text, "{\"error\":\"" + text + "\"}", "{\"a\":\"" + text + "\"}"}) {
                ToolException error = failure(400, body);

                assertThat(error.getMessage() + error.details())
                        .contains("xxx", "…")
                        .doesNotContain("tok")
                        .hasSizeLessThan(4_200);
            }
        }
    }

    @Test
    void aSecretIsBlankedInEachForm() {
        ToolException page = failure(400, "<p>tok&#47;en&#43;0123456789 and tok%2Fen%2B0123456789</p>");
        ToolException json = failure(400, "{\"a\":{\"tok\\/en+0123456789\":[\"Bearer " + TOKEN + "\"]}}");

        assertThat(page).hasMessageEndingWith("[secret] and [secret]");
        assertThat(json.details()).hasToString("{\"a\":{\"[secret]\":[\"Bearer [secret]\"]}}");
    }

    @Test
    void aTracebackLeavesItsLastLineAndBytesLeaveNothing() {
        assertThat(failure(500, "Traceback (most recent call last):\n  File \"/srv/a.py\"\n    f()\nKeyError: 'a'"))
                .hasMessageEndingWith("It said: KeyError: 'a'");
        assertThat(failure(500, "PNG\0\1")).hasMessage("The backend answered with HTTP 500.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | 429 | 17                            | 17                              | wait of 17 seconds
            GET  | 403 | 0.2                           | 1                               | wait of 1 seconds
            POST | 503 | Wed, 21 Oct 2099 07:28:00 GMT | "Wed, 21 Oct 2099 07:28:00 GMT" | until Wed, 21 Oct 2099
            GET  | 429 | soon                          |                                 | Wait a minute
            """)
    void retryAfterIsPassedOn(String method, int status, String header, String value, String advice) {
        API.answers((request, response) -> response.status(status)
                .header("Retry-After", header)
                .sendString(Mono.just("Slow down"), UTF_8)
                .then());

        ToolException error = NOTES.failureOf(method, "a");

        assertThat(error.hint()).contains(advice);
        assertThat(error).hasMessageEndingWith("Slow down");
        assertThat(error.details())
                .isEqualTo(value == null ? null : Json.MAPPER.readTree("{\"retryAfter\":" + value + "}"));
    }

    @Test
    void aCatalogueMayDeclareMissingRoutesAndOutages() {
        try (var plain = DeclaredBackend.of(
                "{'errors': {'notFound': 'own', 'unauthorized': 'outage'}}",
                "NOTES_URL=" + API.url(),
                "NOTES_TOKEN=" + TOKEN)) {
            API.answers(404, "Cannot GET /a");
            assertThat(plain.failureOf("GET", "a").code()).isEqualTo("BACKEND_ROUTE_MISSING");
            API.answers(404, "{\"detail\":\"No such note\"}");
            assertThat(plain.failureOf("GET", "a").code()).isEqualTo("NOT_FOUND");
            API.answers(401, "{}");
            assertThat(plain.failureOf("GET", "a")).matches(BackendErrors::isOutage);
        }
        assertThat(failure(401, "{}"))
                .matches(error -> !BackendErrors.isOutage(error) && error.hint().contains("NOTES_TOKEN"));
    }

    private static ToolException failure(int status, String body) {
        API.answers(status, body);
        return NOTES.failureOf("GET", "a");
    }
}
