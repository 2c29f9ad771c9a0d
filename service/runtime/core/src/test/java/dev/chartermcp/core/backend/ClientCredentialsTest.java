package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.core.request.Trace;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.testing.FakeBackend;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class ClientCredentialsTest {
    private static final String DECLARED =
            "{'credentials': {'schemes': [{'name': 'oauth', 'type': 'bearer', 'tokenUrl': '/o/token/', 'scopes': ['read', 'a:b']}], 'operations': {'open': []}}}";

    private final FakeBackend api = new FakeBackend();
    private volatile String refused = "";

    @BeforeEach
    void issueNumberedTokens() {
        api.answers((request, response) -> {
            String sent = String.valueOf(request.headers().get("Authorization"));
            return (request.target().equals("/o/token/")
                            ? FakeBackend.reply(
                                    200,
                                    "{\"access_token\":\"issued-%d\",\"expires_in\":\"3600\"}"
                                            .formatted(fetches().size()))
                            : FakeBackend.reply(sent.matches(refused) ? 401 : 200, "{\"message\":\"" + sent + "\"}"))
                    .answer(request, response);
        });
    }

    @AfterEach
    void stop() {
        api.close();
    }

    @Test
    void concurrentCallsAndLaterVersionsShareOneToken() {
        try (var notes = backend()) {
            notes.get("open");
            assertThat(fetches()).isEmpty();

            Flux.range(0, 30).flatMap(i -> notes.later("GET", "a")).blockLast();
            var next = new DeclaredBackend(notes.backend().reloaded(DeclaredBackend.settings(DECLARED, variables())));

            assertThat(next.get("a").text()).contains("Bearer issued-1");
            assertThat(next.backend()
                            .secretsOf(Sender.server(Trace.start()))
                            .inData()
                            .blank("issued-1 s3cret:+ YWNtZTpzM2NyZXQlM0ElMkI="))
                    .isEqualTo("[secret] [secret] [secret]");
        }
        assertThat(fetches()).singleElement().satisfies(fetch -> {
            assertThat(fetch.body()).isEqualTo("grant_type=client_credentials&scope=read+a%3Ab");
            assertThat(fetch.headers().get("Authorization")).isEqualTo("Basic YWNtZTpzM2NyZXQlM0ElMkI=");
            assertThat(fetch.headers().get("Content-Type")).isEqualTo("application/x-www-form-urlencoded");
        });
    }

    @Test
    void theClientMayIdentifyItselfInTheBody() {
        try (var notes = backend("NOTES_OAUTH_CLIENT_AUTH=body", "NOTES_OAUTH_SCOPES=none")) {
            notes.get("a");
        }
        assertThat(fetches().get(0).body())
                .isEqualTo("grant_type=client_credentials&client_id=acme&client_secret=s3cret%3A%2B");
        assertThat(fetches().get(0).headers().get("Authorization")).isNull();
    }

    @Test
    void aRefusedTokenIsReplacedOnceAndNeverShown() {
        try (var notes = backend()) {
            notes.get("a");
            refused = "Bearer issued-1";
            assertThat(Flux.range(0, 10)
                            .flatMap(i -> notes.later("POST", "a"))
                            .map(BackendReply::text)
                            .collectList()
                            .block())
                    .hasSize(10)
                    .allMatch(text -> text.contains("issued-2"));

            refused = ".*";
            ToolException error = notes.failureOf("GET", "a");

            assertThat(error).hasMessage("Bearer [secret]");
            assertThat(error.hint()).contains("NOTES_OAUTH_CLIENT_ID");
            assertThat(fetches()).hasSize(3);
        }
    }

    @Test
    void aFetchThatFailsSaysWhyAndSendsNothing() {
        api.answers(401, "{\"error\":\"invalid_client\",\"error_description\":\"s3cret:+ is wrong\"}");
        try (var notes = backend()) {
            ToolException error = notes.failureOf("POST", "a");
            api.answers(200, "{\"token\":\"misnamed\",\"message\":\"misnamed\"}");

            assertThat(error.code()).isEqualTo("BACKEND_TOKEN_FAILED");
            assertThat(error).hasMessageContaining("invalid_client: [secret] is wrong");
            assertThat(notes.failureOf("POST", "a"))
                    .hasMessageContaining("no access_token")
                    .hasMessageNotContaining("misnamed");
        }
        assertThat(api.calls()).isEqualTo(fetches());
    }

    @Test
    void aTokenUrlElsewhereIsOnlySuggested() {
        String elsewhere = DECLARED.replace("/o/token/", "http://127.0.0.1:1/token");

        assertThatThrownBy(() -> DeclaredBackend.settings(elsewhere, variables()))
                .hasMessageContainingAll("NOTES_OAUTH_TOKEN_URL is missing", "http://127.0.0.1:1/token");
        assertThat(DeclaredBackend.settings(elsewhere, variables("NOTES_OAUTH_TOKEN_URL=http://127.0.0.1:2/t/"))
                        .remote()
                        .client()
                        .tokenUrl())
                .hasToString("http://127.0.0.1:2/t/");
    }

    @Test
    void aTokenIsRenewedEarlyWhileTheOldOneServesAndIsNeverUsedLate() {
        var now = new AtomicLong();
        List<Sinks.One<SharedToken.Issued>> asked = new ArrayList<>();
        var token = new SharedToken(
                Mono.defer(() -> {
                    asked.add(Sinks.one());
                    return asked.get(asked.size() - 1).asMono();
                }),
                () -> Duration.ofSeconds(now.get()).toNanos());
        token.get().subscribe().dispose();
        CompletableFuture<String> first = token.get().toFuture();
        asked.get(0)
                .tryEmitValue(new SharedToken.Issued("one", Duration.ofMinutes(10)))
                .orThrow();
        assertThat(first).isCompletedWithValue("one");

        now.set(539);
        assertThat(token.get().block()).isEqualTo("one");
        assertThat(asked).hasSize(1);

        now.set(541);
        assertThat(token.get().block()).isEqualTo("one");
        asked.get(1).tryEmitError(new IllegalStateException()).orThrow();
        assertThat(token.get().block()).isEqualTo("one");
        assertThat(asked).hasSize(2);

        now.set(596);
        CompletableFuture<String> late = token.get().toFuture();
        assertThat(late).isNotDone();
        asked.get(2)
                .tryEmitValue(new SharedToken.Issued("two", Duration.ofMinutes(10)))
                .orThrow();
        assertThat(late).isCompletedWithValue("two");
        assertThat(token.lately()).containsExactly("two", "one");
    }

    private DeclaredBackend backend(String... more) {
        return DeclaredBackend.of(DECLARED, variables(more));
    }

    private String[] variables(String... more) {
        return Stream.concat(
                        Stream.of(
                                "NOTES_URL=" + api.url() + "/v1",
                                "NOTES_OAUTH_CLIENT_ID=acme",
                                "NOTES_OAUTH_CLIENT_SECRET=s3cret:+"),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    private List<FakeBackend.Request> fetches() {
        return api.calls().stream()
                .filter(call -> call.target().equals("/o/token/"))
                .toList();
    }
}
