package dev.chartermcp.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.common.InvalidSettingsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    private static final int INCREMENTS = 20;

    @TempDir
    Path folder;

    /** What each of the competing processes does. */
    public static void main(String[] arguments) {
        try (Database database = Database.open(Path.of(arguments[0]), "db/sample")) {
            IntStream.range(0, INCREMENTS).parallel().forEach(i -> database.atomically(() -> increment(database)));
        }
    }

    @Test
    void processesThatOpenOneNewFileTogetherLoseNoWrite() throws Exception {
        Path file = folder.resolve("shared.db");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        DatabaseTest.class.getName(),
                        file.toString())
                .redirectErrorStream(true);

        for (Process process : List.of(command.start(), command.start())) {
            String output = String.join("\n", process.inputReader().lines().toList());
            assertThat(process.waitFor()).as(output).isZero();
        }

        try (Database database = Database.open(file, "db/sample")) {
            assertThat(count(database)).isEqualTo(2 * INCREMENTS);
        }
    }

    @Test
    void aBrokenForeignKeyUndoesTheWholeTransaction() {
        try (Database database = Database.open(folder.resolve("a folder/é #1.db"), "db/sample")) {
            assertThatThrownBy(() -> database.atomically(() -> {
                        increment(database);
                        database.jdbc().sql("INSERT INTO labels VALUES (7)").update();
                    }))
                    .hasMessageContaining("FOREIGN KEY");
            assertThat(count(database)).isZero();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanReadTheFiles() throws Exception {
        try (Database database = Database.open(folder.resolve("new/private.db"), "db/sample")) {
            increment(database);
            for (String name : List.of("new", "new/private.db", "new/private.db-wal")) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
                        .endsWith("------");
            }
        }
    }

    @Test
    void aFileThatIsNoDatabaseIsNamedAndLeftAlone() throws Exception {
        Path file = Files.writeString(folder.resolve("notes.db"), "These are someone's notes.");

        assertThatThrownBy(() -> Database.open(file, "db/sample"))
                .isInstanceOf(InvalidSettingsException.class)
                .hasMessageContaining("notes.db");
        assertThat(file).hasContent("These are someone's notes.");
    }

    private static void increment(Database database) {
        database.jdbc()
                .sql("UPDATE counters SET value = ?")
                .param(count(database) + 1)
                .update();
    }

    private static int count(Database database) {
        return database.jdbc()
                .sql("SELECT value FROM counters")
                .query(Integer.class)
                .single();
    }
}
