package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.auth.DevKey;
import dev.chartermcp.core.auth.ServerKeys;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.fixture.api.notes.tools.TakeRemindersInput;
import dev.chartermcp.fixture.api.notes.tools.TakeRemindersOutput;
import dev.chartermcp.fixture.api.notes.tools.TakeRemindersTool;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.ToolContext;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.publisher.Mono;

@ExtendWith(OutputCaptureExtension.class)
class HostApplicationTest {
    private static final FakeBackend BACKEND = new FakeBackend();

    @TempDir
    static Path data;

    private static ConfigurableApplicationContext shop;
    private static TestClient stranger;
    private static TestClient admin;
    private static TestClient ann;

    @BeforeAll
    static void start() {
        // These are the shop's own variables, and would be mistakes if they were Charter's.
        shop = Shop.start(Map.of("PORT", "http", "LOG_LEVEL", "verbose", "MCP_TRANSPORT", "stdio"), properties());
        stranger = clientOf(shop);
        admin = stranger.with("Authorization", Shop.ADMIN);
        ann = stranger.as(
                shop.getBean(ServerKeys.class).create("notes", "ann", Scope.ALL).block());
    }

    @BeforeEach
    void resetBackend() {
        BACKEND.reset();
    }

    @AfterAll
    static void stop() {
        shop.close();
        BACKEND.close();
    }

    @Test
    void callsABoundToolAndAHandlerThatIsInNoScannedPackage() {
        assertThat(ann.call("save_note", "{\"text\":\"Milk\"}").result().isObject())
                .isTrue();
        assertThat(BACKEND.calls())
                .anyMatch(call -> call.body().contains("Milk")
                        && "ann".equals(call.headers().get("X-MCP-User-Id")));
        BACKEND.answers(200, "[\"Call Bob\"]");
        assertThat(ann.at("/mcp/notes")
                        .call("take_reminders", "{}")
                        .result()
                        .at("/reminders/0")
                        .asString())
                .isEqualTo("Call Bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/notes", "/health", "/metrics", "/contracts/notes/index.json"})
    void leavesTheHostItsPathsBehindItsSecurity(String path) {
        assertThat(stranger.at(path).get().header("WWW-Authenticate")).startsWith("Basic");
        Answer page = admin.at(path)
                .with("Host", "shop.example")
                .with("Origin", "http://shop.example")
                .get();
        assertThat(page.text()).isEqualTo("The shop's");
        assertThat(page.header("X-Request-Id")).isNull();
    }

    @Test
    void theHostsErrorHandlerAnswersForTheHostAndChartersForCharter() {
        assertThat(admin.at("/broken").get().text()).isEqualTo("Sorry");
        assertThat(admin.at("/mcp/nothing").get().text()).isEqualTo("Sorry");

        Answer refused = admin.rpc("tools/list");
        assertThat(refused.json().path("code").asString()).isEqualTo("UNAUTHORIZED");
        assertThat(refused.header("WWW-Authenticate")).contains("/.well-known/oauth-protected-resource/mcp");
    }

    @Test
    void aBrowserGetsThePageOnlyAtChartersEndpointsAndThereIsNoConsole() {
        TestClient browser = admin.with("Accept", "text/html");

        Answer page = browser.get();
        assertThat(page.status()).isEqualTo(401);
        assertThat(page.text()).contains("claude mcp add");
        assertThat(page.header("X-Shop")).isEqualTo("seen");
        assertThat(browser.at("/").get().text()).isEqualTo("The shop's");
        assertThat(browser.at("/_console").get().header("X-Request-Id")).isNull();
    }

    @Test
    void passesThroughTheHostsFilters() {
        assertThat(ann.rpc("tools/list").header("X-Shop")).isEqualTo("seen");
        assertThat(ann.with("X-After-Hours", "yes")
                        .call("save_note", "{\"text\":\"Late\"}")
                        .status())
                .isEqualTo(418);
        assertThat(BACKEND.calls()).noneMatch(call -> call.body().contains("Late"));
    }

    @Test
    void servesSignInAndItsContractsAndGuardsItsOwnPaths() {
        assertThat(stranger.at("/.well-known/oauth-authorization-server")
                        .get()
                        .json()
                        .path("token_endpoint")
                        .asString())
                .endsWith("/oauth/token");
        assertThat(ann.at("/mcp/contracts/notes").get().json().path("name").asString())
                .isEqualTo("notes");
        assertThat(ann.with("Host", "rebound.example")
                        .rpc("tools/list")
                        .json()
                        .path("code")
                        .asString())
                .isEqualTo("HOST_NOT_ALLOWED");

        Answer preflight = stranger.with("Origin", "https://notes.example")
                .with("Access-Control-Request-Method", "POST")
                .send("OPTIONS");
        assertThat(preflight.status()).isEqualTo(204);
        assertThat(preflight.header("Access-Control-Allow-Origin")).isEqualTo("https://notes.example");
    }

    @Test
    void reportsToTheHostsMetersHealthAndLog(CapturedOutput log) {
        ann.call("summarize_text", "{\"text\":\"Long\"}").result();

        assertThat(shop.getBean(MeterRegistry.class)
                        .get("charter.tool")
                        .tag("tool", "summarize_text")
                        .timer()
                        .count())
                .isOne();
        assertThat(log.getOut().lines())
                .anyMatch(line -> line.matches(
                        "\\d.* INFO .*audit.*tool call .*\"userId\":\"ann\",\"tool\":\"summarize_text\".*"));
        await().until(() -> backendHealth().equals("ok"));
        BACKEND.answers(500, "{}");
        await().until(() -> backendHealth().equals("down"));
    }

    @Test
    void takesAnEighthOfTheHeap() {
        assertThat(shop.getBean(Settings.class).messageMemory())
                .isEqualTo(Runtime.getRuntime().maxMemory() / 8);
    }

    @Test
    void theHostsOwnBeanForAToolIsItsHandlerAndABasePathIsKept() {
        Map<String, Object> properties = properties();
        properties.putAll(
                Map.of("shop.reminder", "Lock up", "spring.webflux.base-path", "/shop", "charter.allow-dev-key", true));
        try (var other = Shop.start(Map.of(), properties, OwnReminders.class)) {
            TestClient developer = clientOf(other).at("/shop/mcp").as(DevKey.VALUE);
            assertThat(developer
                            .call("take_reminders", "{}")
                            .result()
                            .at("/reminders/0")
                            .asString())
                    .isEqualTo("Lock up");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"framework", "native"})
    void aForwardedAddressNeverUnlocksTheDevelopmentKey(String strategy) {
        Map<String, Object> properties = properties();
        properties.putAll(Map.of("server.forward-headers-strategy", strategy, "charter.allow-dev-key", true));
        try (var proxied = Shop.start(Map.of(), properties)) {
            TestClient developer = clientOf(proxied).as(DevKey.VALUE);
            assertThat(developer.rpc("tools/list").status()).isEqualTo(200);
            assertThat(developer
                            .with("X-Forwarded-For", "127.0.0.1")
                            .rpc("tools/list")
                            .status())
                    .isEqualTo(401);
            assertThat(developer
                            .with("X-Forwarded-For", "203.0.113.7")
                            .rpc("tools/list")
                            .status())
                    .isEqualTo(401);
            assertThat(developer
                            .with("X-Forwarded-Host", "localhost")
                            .with("Host", "rebound.example")
                            .rpc("tools/list")
                            .status())
                    .isIn(401, 403);
        }
    }

    @Test
    void aBadStartListsEveryMistakeWithNoStackTrace(CapturedOutput log) {
        assertThatThrownBy(() -> Shop.start(
                        Map.of("RATE_LIMIT_MAX", "many"),
                        Map.of("charter.read-only", "perhaps", "charter.tools.disabeld", "save_note")))
                .hasRootCauseInstanceOf(InvalidSettingsException.class);
        assertThat(log.getOut())
                .contains(
                        "APPLICATION FAILED TO START",
                        "RATE_LIMIT_MAX is \"many\"",
                        "charter.read-only is \"perhaps\"",
                        "Did you mean \"charter.tools.disabled\"?",
                        "No backend is configured");
    }

    static class OwnReminders implements TakeRemindersTool {
        private final String reminder;

        OwnReminders(@Value("${shop.reminder}") String reminder) {
            this.reminder = reminder;
        }

        @Override
        public Mono<TakeRemindersOutput> call(TakeRemindersInput input, ToolContext context) {
            return Mono.just(new TakeRemindersOutput().reminders(List.of(reminder)));
        }
    }

    private static String backendHealth() {
        return admin.at("/actuator/health")
                .get()
                .json()
                .at("/components/charter/details/backends/notes")
                .asString();
    }

    private static Map<String, Object> properties() {
        return new HashMap<>(Map.of(
                "charter.catalogues.notes.url", BACKEND.url(),
                "charter.catalogues.notes.token", FakeBackend.SERVICE_KEY,
                "charter.data-dir", data.toString()));
    }

    private static TestClient clientOf(ConfigurableApplicationContext application) {
        return TestClient.of(
                ((WebServerApplicationContext) application).getWebServer().getPort());
    }
}
