package dev.chartermcp.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.testing.Answer;
import dev.chartermcp.testing.FakeBackend;
import dev.chartermcp.testing.TestClient;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class UserHeaderTest {

    private static final FakeBackend API = new FakeBackend();

    private static ServedSource served;
    private static TestClient ann;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        served = new ServedSource(
                Forge.in(folder, API.url()),
                folder.resolve("data"),
                "FORGE_TOKEN=operator",
                "FORGE_ACT_AS= Header : Sudo");
        ann = Forge.userOf(served, "ann");
    }

    @AfterAll
    static void stop() {
        served.close();
        API.close();
    }

    @BeforeEach
    void forget() {
        API.reset();
    }

    @Test
    void theUserIsNamedWhateverTheClientSends() {
        ann.with("Sudo", "root")
                .with("X-User-Id", "root")
                .call("list_things", "{}")
                .result();

        assertThat(API.calls()).singleElement().satisfies(call -> {
            assertThat(call.headers().getAll("Sudo")).containsExactly("ann");
            assertThat(call.headers().get("Authorization")).isEqualTo("Bearer operator");
        });
    }

    @Test
    void noToolListsTheHeaderOrItsNamesake() {
        assertThat(ann.tools()).hasSize(6).noneMatch(tool -> tool.toString().matches("(?is).*sudo.*"));
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            list_things | {"SUDO": "root"}
            list_things | {"sudo": "root"}
            list_things | {"q": "a;sudo"}
            search | {"filter": {"sudo": "root"}}
            search | {"filter": {" SuDo[]": "root"}}
            create_thing | {"body": {"sudo": "root"}}
            replace_thing | {"body": {"sudo": "root"}}
            upload_file | {"body": {"text": "a=b&%73udo=root", "mediaType": "application/x-www-form-urlencoded"}}
            upload_file | {"body": {"text": "--b", "mediaType": "Multipart/Form-Data; boundary=b"}}
            """)
    void noArgumentNamesAnotherUser(String tool, String arguments) {
        Answer answer = ann.call(tool, arguments);

        assertThat(answer.errorCode()).isEqualTo("INVALID_ARGUMENTS");
        assertThat(answer.toolError().path("error").asString()).containsAnyOf("sudo", "SUDO", "who is calling");
        assertThat(API.calls()).isEmpty();
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            search | {"filter": {"pseudo": "sudo=root&sudo=root"}}
            create_thing | {"body": {"title": "&sudo=root"}}
            replace_thing | {"body": {"title": "name=\\"sudo\\""}}
            upload_file | {"body": {"text": "sudo=root", "mediaType": "text/plain"}}
            """)
    void theSameWordAsDataIsSent(String tool, String arguments) {
        ann.call(tool, arguments).result();

        assertThat(API.calls()).map(call -> call.headers().get("Sudo")).containsExactly("ann");
    }

    @Test
    void noQueryThatIsSentHasTheName() {
        var random = new Random(19);
        List<String> pieces =
                List.of("sudo", "Sudo", "%73udo", "su", "do", "&", ";", "=", "?", "#", "%26", "+", "a", "[");
        for (int i = 0; i < 150; i++) {
            String[] texts = Stream.generate(() -> String.join(
                            "",
                            random.ints(1 + random.nextInt(4), 0, pieces.size())
                                    .mapToObj(pieces::get)
                                    .toList()))
                    .limit(3)
                    .toArray(String[]::new);
            ObjectNode arguments = Json.object().put("q", texts[0]);
            arguments.putObject("filter").put(texts[1], texts[2]);
            ann.call("list_things", arguments);
        }

        assertThat(API.calls()).hasSizeBetween(50, 149).allSatisfy(call -> {
            assertThat(call.headers().getAll("Sudo")).containsExactly("ann");
            assertThat(call.target().split("\\?", 2)[1].split("[&;]"))
                    .noneMatch(pair ->
                            URLDecoder.decode(pair.split("=", -1)[0], UTF_8).equalsIgnoreCase("sudo"));
        });
    }

    @Test
    void aRedirectKeepsTheUserAndCannotNameAnother() {
        for (String location : List.of("/moved", "/moved?sudo=root")) {
            API.answers((request, response) -> request.target().equals("/user")
                    ? response.status(307).header("Location", location).send()
                    : FakeBackend.reply(200, "{}").answer(request, response));
            ann.call("get_user", "{}");
        }

        assertThat(API.calls())
                .map(call -> call.target() + " " + call.headers().get("Sudo"))
                .containsExactly("/user ann", "/moved ann", "/user ann");
    }

    @Test
    void theLocalKeyIsNobodyUntilItIsGivenAUser(@TempDir Path folder) throws IOException {
        assertThat(served.client().call("get_user", "{}").toolError().toString())
                .contains("USER_CREDENTIAL_REQUIRED", "FORGE_USER_ID");
        assertThat(API.calls()).isEmpty();

        try (var named = new ServedSource(
                Forge.in(folder, API.url()), folder.resolve("data"), "FORGE_ACT_AS=header:Sudo", "FORGE_USER_ID=bob")) {
            named.client().call("get_user", "{}").result();
        }
        assertThat(API.calls()).map(call -> call.headers().get("Sudo")).containsExactly("bob");
    }
}
