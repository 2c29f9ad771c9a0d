package dev.chartermcp.pact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.FileSystemUtils;

/** The kit's commands with {@code --contracts} and {@code --pacts}. */
class OwnFoldersTest {
    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    @BeforeEach
    void copyContracts() throws IOException {
        FileSystemUtils.copyRecursively(Depot.CONTRACTS, folder.resolve("contracts/depot"));
    }

    @Test
    void theSameContractsGiveTheSameBytesWhateverTheSettings() throws IOException {
        assertThat(kit(
                        Map.of("DEPOT_TOKEN", "token-0001", "READ_ONLY", "true"),
                        "export --contracts {}/contracts --out {}/a"))
                .isZero();

        assertThat(folder.resolve("a/charter-depot.json"))
                .hasSameBinaryContentAs(Pacts.recorded(Depot.SOURCE).writeInto(folder.resolve("b")))
                .content()
                .doesNotContain("token-0001", "Authorization");
    }

    @Test
    void handWrittenInteractionsAreAddedAndStatesDescribesBothKinds() throws IOException {
        write("pacts/depot/pact.yaml", """
                states:
                  a heavy crate: {description: Over a ton, gives: [id]}
                values:
                  id: {example: 12, description: The crate}
                """);
        write("pacts/depot/moves.yaml", """
                - {name: move a heavy crate, given: a heavy crate, operation: moveCrate, body: {dock: $id}, reply: {ok: true}}
                """);

        assertThat(kit(Map.of(), "states --contracts {}/contracts/depot --pacts {}/pacts"))
                .isZero();
        assertThat(kit(Map.of(), "export --contracts {}/contracts --pacts {}/pacts/depot --out {}"))
                .isZero();

        assertThat(output.toString())
                .contains("| `a heavy crate` | Over a ton | `id` |")
                .contains("| `a keeper` | What these need: Kept | `limit`, `userId` | `add_crate` |");
        assertThat(Json.MAPPER.readTree(folder.resolve("charter-depot.json")).path("interactions"))
                .last()
                .matches(one -> one.at("/request/body").asString().equals("dock=12")
                        && one.at("/request/generators/path/expression")
                                .asString()
                                .equals("/crates/${id}/move"));
    }

    @Test
    void verifyingSaysWhatItLeftOutAndReportsAMismatch() throws IOException {
        try (var depot = new Depot()) {
            depot.change = reply -> reply.replacing("\"label\"", "\"title\"");

            int code = kit(
                    Map.of(),
                    "verify --contracts {}/contracts --without render --report {}/r.xml --url " + depot.url());

            assertThat(code).as(output.toString()).isEqualTo(1);
        }
        assertThat(output.toString())
                .containsPattern("FAILED +list_crates: All \\(listCrates\\)\\s+list_crates: \\$\\[\\*].label")
                .contains("2 passed, 1 failed, 11 skipped", "With no --state-url");
        assertThat(folder.resolve("r.xml")).content().contains("<skipped message=\"It may write.\"");
    }

    @Test
    void anExampleThatTheServerRefusesIsAFindingWithItsPlace() throws IOException {
        Path tool = folder.resolve("contracts/depot/tools/put_photo.json");
        Files.writeString(
                tool, Files.readString(tool).replace("\"base64\"", "\"mediaType\": \"text/plain\", \"base64\""));
        Path other = folder.resolve("contracts/depot/tools/add_photo.json");
        Files.writeString(other, Files.readString(other).replace("\"filename\": \"a.png\"", "\"mediaType\": \"png\""));

        assertThat(kit(Map.of(), "export --contracts {}/contracts --out {}/out"))
                .isEqualTo(2);

        assertThat(output.toString())
                .containsPattern("put_photo.json:\\d+:\\d+: example: .*is not text")
                .containsPattern("add_photo.json:\\d+:\\d+: example: .*must be one media type");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            states --contracts {}/nothing                    | is not a folder
            states --contracts {}/contracts --catalogue shop | has depot
            states --contracts {}/contracts --pacts {}/typo  | no YAML files
            states                                           | ignitionrag, miadi
            states --catalogue depot                         | give --contracts
            """)
    void misuseExitsWithTwo(String command, String message) {
        assertThat(kit(Map.of(), command)).isEqualTo(2);
        assertThat(output.toString()).contains(message);
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }

    private int kit(Map<String, String> variables, String command) {
        var writer = new PrintWriter(output, true);
        return Kit.commandLine(variables)
                .setOut(writer)
                .setErr(writer)
                .execute(command.replace("{}", folder.toString()).split(" ", -1));
    }
}
