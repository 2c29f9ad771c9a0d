package dev.chartermcp.pact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import au.com.dius.pact.core.model.DefaultPactReader;
import au.com.dius.pact.provider.HttpClientFactory;
import au.com.dius.pact.provider.ProviderClient;
import au.com.dius.pact.provider.ProviderInfo;
import au.com.dius.pact.provider.ProviderVerifier;
import au.com.dius.pact.provider.VerificationResult;
import dev.chartermcp.common.Json;
import dev.chartermcp.pact.model.Pact;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.PactJson;
import dev.chartermcp.pact.verify.Outcome;
import dev.chartermcp.pact.verify.Provider;
import dev.chartermcp.pact.verify.Verifier;
import java.io.IOException;
import java.io.StringReader;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** A pact that is recorded from a catalogue's examples alone, against a backend that changes in chosen ways. */
class OwnCatalogueTest {
    private static final Pact PACT = Pacts.recorded(Depot.SOURCE);
    private static final Map<String, String> CREDENTIALS = Map.of(
            "DEPOT_TOKEN", "token-0001",
            "DEPOT_CREDENTIAL_LOGIN", "ann:password-0002",
            "DEPOT_CREDENTIAL_KEY", "key-0003",
            "DEPOT_CREDENTIAL_APP", "app/0004",
            "DEPOT_CREDENTIAL_SESSION", "session-0005",
            "DEPOT_ACT_AS", "own-key",
            "NODE_ENV", "production");

    private final Depot depot = new Depot();
    private final Provider provider = new Provider(PACT.catalogue(), depot.url(), CREDENTIALS);
    private final Verifier verifier = new Verifier(provider, depot.stateUrl(), Map.of());

    OwnCatalogueTest() throws IOException {}

    @AfterEach
    void stop() {
        provider.close();
        depot.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            list_crates: All     | [{"id":1,"label":"example","keeper":{"login":"example"},"dock":null,"tags":[{"name":"example"}]}]
            get_crate: One       | {"label":"example","keeper":{"login":"example"}}
            add_crate: Kept      | {"id":1}
            add_crate: Too many  | {"code":"DEPOT_FULL"}
            get_crate: Unknown   | ''
            move_crate: Nowhere  | {"ok":false}
            get_stock: Now       | {"docks":{"key":{"count":1}}}
            take_alarm: The next | {}
            """)
    void onlyWhatTheToolRequiresSelectsOrCopiesIsPinned(String name, String body) {
        assertThat(exported(name).at("/response/body")).hasToString(body);
    }

    @Test
    void everyKindOfRequestPassesWithTheStatesValuesAndEveryCredential() throws InterruptedException {
        for (PactInteraction one : PACT.interactions()) {
            assertThat(verifier.verify(one).failed())
                    .as(one.name())
                    .isEqualTo(one.name().equals("get_crate: The smallest call"));
        }

        Depot.Request list = depot.request("GET /v1/crates?");
        assertThat(list.line()).endsWith("?label=%24tea%20%26%20%24%7B%C3%A9%7D&app=app%2F0004");
        assertThat(Stream.of("X-Key", "Cookie", "Authorization", "Sudo").map(list.headers()::getFirst))
                .containsExactly("key-0003", "sid=session-0005", "Basic " + base64("ann:password-0002"), null);
        Depot.Request added = depot.request("POST /v1/crates?");
        assertThat(added.body()).startsWith("{\"token\":\"token-0001\",").contains("\"weight\":40", "\"login\":\"cy\"");
        assertThat(added.headers().getFirst("Sudo")).isEqualTo("cy");
        assertThat(depot.request("POST /v1/crates/c9/move").body())
                .isEqualTo("token=token-0001&dock=south&note=a%2Bb%20c");
        assertThat(depot.request("POST /v1/crates/c9/photos").body())
                .startsWith("--charter-pact-1\r\nContent-Disposition: form-data; name=\"token\"\r\n\r\ntoken-0001\r\n")
                .endsWith("\r\n\r\n--charter-pact\r\n--charter-pact-1--\r\n");
        assertThat(depot.request("PUT /v1/crates/c9/photos").body()).isEqualTo("\u0089P\u00ff\0");
    }

    @Test
    void pactJvmsOwnVerifierSendsTheSameAndAcceptsTheReplies() {
        var pact = DefaultPactReader.INSTANCE.loadPact(
                new StringReader(PactJson.of(PACT).toString()));
        var info = new ProviderInfo("depot", "http", "127.0.0.1", depot.url().getPort(), "/v1");
        var theirs = new ProviderVerifier();
        theirs.setReporters(List.of());
        Map<String, Object> state = Map.of("id", "c9", "dock", "south", "userId", "cy", "limit", 40);

        for (var one : pact.getInteractions()) {
            VerificationResult result = theirs.verifyResponseFromProvider(
                    info,
                    one.asSynchronousRequestResponse(),
                    "",
                    new HashMap<>(),
                    new ProviderClient(info, new HttpClientFactory()),
                    new HashMap<>(Map.of("providerState", state)),
                    false,
                    pact);
            assertThat(result instanceof VerificationResult.Ok)
                    .as("%s: %s", one.getDescription(), result)
                    .isEqualTo(!one.getDescription().equals("get_crate: The smallest call"));
        }

        assertThat(depot.request("POST /v1/crates/c9/move").body()).contains("dock=south");
        assertThat(depot.requests).anyMatch(one -> one.body().contains("\"weight\":40"));
        assertThat(depot.requests).anyMatch(one -> one.body().contains("\r\n\r\n\u0089P\u00ff\0\r\n--charter-pact--"));
        assertThat(depot.request("PUT /v1/crates/c9/photos").body()).isEqualTo("\u0089P\u00ff\0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            get_crate: One        | "label"         | "title"          | get_crate: $.label: expected a string such as "example", but it is missing. The fields there are: id, title
            get_crate: One        | "tea"           | 5                | get_crate: $.label: expected a string such as "example", but got 5.
            list_crates: All      | "login"         | "user"           | list_crates: $[*].keeper.login: expected a string
            list_crates: All      | "name": "north" | "id": 1          | $[*].dock.name
            list_crates: All      | "tags"          | "marks"          | $[*].tags: expected a list, but it is missing
            add_crate: Kept       | "id": 7         | "id": null       | $.id: expected a number such as 1, but got null.
            add_crate: Too many   | DEPOT_FULL      | BUSY             | $.code: expected "DEPOT_FULL", but got "BUSY".
            get_stock: Now        | "count": 0      | "count": "0"     | $.docks.south.count: expected a number
            get_stock: Now        | {"docks"        | <{"docks"        | expected JSON
            take_alarm: The next  | true            | false            | says that it failed
            """)
    void aChangeThatAToolFeelsFails(String name, String text, String other, String problem) throws Exception {
        depot.change = reply -> reply.replacing(text, other);

        assertThat(verify(name).problems()).singleElement().asString().contains(problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            list_crates: All | "weight"                     | "mass"      | ''
            list_crates: All | "mail"                       | "email"     | ''
            list_crates: All | "tea"                        | null        | ''
            list_crates: All | "dry"}]}                     | "dry"}]},{} | ''
            list_crates: All | {"login": "bo", "mail": "m"} | null        | keeper was null, so keeper.login went unchecked.
            list_crates: All | {"name": "north"}            | null        | dock was null, so dock.name went unchecked.
            list_crates: All | [{"name": "dry"}]            | []          | tags was empty, so tags.name went unchecked.
            list_crates: All | [{"name": "dry"}]            | null        | tags was null, so tags.name went unchecked.
            get_stock: Now   | north                        | east        | ''
            """)
    void aChangeThatAToolCopesWithPassesAndSaysWhatItHid(String name, String text, String other, String note)
            throws Exception {
        depot.change = reply -> reply.replacing(text, other);

        Outcome outcome = verify(name);

        assertThat(outcome.problems()).isEmpty();
        assertThat(String.join("", outcome.notes())).isEqualTo(note);
    }

    @Test
    void textMustStayText() throws InterruptedException {
        depot.change = reply -> new Depot.Reply(200, "application/pdf", "%PDF");

        assertThat(verify("render: A word").problems())
                .singleElement()
                .asString()
                .contains("application/pdf");
    }

    @Test
    void withNoStateUrlOnlyReadsThatNeedNoStateAreSent() throws InterruptedException {
        var reading = new Verifier(provider, null, Map.of());
        Map<String, String> leftOut = new HashMap<>();
        for (PactInteraction one : PACT.interactions()) {
            Outcome outcome = reading.verify(one);
            assertThat(outcome.problems()).isEmpty();
            if (outcome.skipped()) {
                leftOut.put(one.name(), outcome.notes().get(0));
            }
        }

        assertThat(depot.requests.stream().map(one -> one.line().replaceAll("\\?.*", "")))
                .containsExactlyInAnyOrder(
                        "GET /v1/crates",
                        "GET /v1/crates/example",
                        "GET /v1/crates/none",
                        "GET /v1/stock",
                        "POST /v1/render");
        assertThat(leftOut.get("take_alarm: The next")).isEqualTo("It may write.");
        assertThat(leftOut.get("get_crate: One")).contains("a crate");
        assertThat(leftOut.get("get_crate: The smallest call")).contains("made-up", "404");
    }

    @Test
    void noSecretIsShownWhereverABackendEchoesIt() throws InterruptedException {
        String all = String.join(
                " ", "token-0001 password-0002 key-0003 app%2F0004 session-0005", base64("ann:password-0002"));
        List<String> shown = new ArrayList<>();
        for (Depot.Reply echo : List.of(
                Depot.json(
                        500, "{\"message\": \"%s combination-4711\", \"cipher\": \"combination-4711\"}".formatted(all)),
                Depot.json(200, "{\"label\": [1], \"keeper\": \"%s\"}".formatted(all)),
                Depot.json(200, "{\"label\": {\"moved\": \"combination-4711\"}, \"key-0003\": 1}"),
                Depot.json(
                        200, "{\"label\": \"a\", \"keeper\": \"combination-4711\", \"cipher\": \"combination-4711\"}"),
                Depot.json(200, "[{\"renamed\": \"combination-4711\"}]"),
                Depot.json(200, "\"{\\\"cipher\\\": \\\"combination-4711\\\"}\""))) {
            depot.change = reply -> echo;
            List<String> problems = verify("get_crate: One").problems();
            assertThat(problems).isNotEmpty();
            shown.addAll(problems);
        }

        assertThat(String.join("\n", shown)).contains("[secret]").doesNotContain("000", "4711", base64("ann:pa"));
    }

    @Test
    void anyValueOfAStateStaysInItsOwnPlace() throws InterruptedException {
        var random = new Random(20);
        List<String> parts =
                List.of("a", "/", "?", "#", "&", "=", "%", "+", " ", "$", "${id}", "\\", "\"", "é", "😀", "../");
        for (int round = 0; round < 40; round++) {
            String value = random.ints(1 + random.nextInt(6), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            depot.values = Json.object().put("id", value).put("dock", value).toString();
            depot.requests.clear();

            assertThat(verify("move_crate: To a dock").problems()).as(value).isEmpty();

            Depot.Request sent = depot.request("POST /v1");
            assertThat(URLDecoder.decode(sent.line().split("/", -1)[3], UTF_8)).isEqualTo(value);
            assertThat(URLDecoder.decode(sent.body().split("&", -1)[1], UTF_8)).isEqualTo("dock=" + value);
        }
    }

    @Test
    void aStateIsTornDownThoughItsValueDoesNotFit() throws InterruptedException {
        depot.values = "{\"userId\": \"cy\", \"limit\": \"heavy\"}";

        assertThat(verify("add_crate: Kept").problems()).containsExactly("add_crate: limit must be a number.");
        assertThat(depot.requests).hasSize(2).last().matches(one -> one.body().contains("teardown"));
    }

    private Outcome verify(String name) throws InterruptedException {
        return verifier.verify(Pacts.named(PACT, name));
    }

    private static JsonNode exported(String name) {
        return PactJson.of(new Pact(PACT.catalogue(), List.of(Pacts.named(PACT, name))))
                .at("/interactions/0");
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
