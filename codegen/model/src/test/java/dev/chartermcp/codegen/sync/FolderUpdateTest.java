package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.sync.Shop.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chartermcp.codegen.archive.Archive;
import dev.chartermcp.codegen.base.MergeBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderUpdateTest {
    @TempDir
    Path root;

    private Shop shop;

    @BeforeEach
    void importTheShop() throws IOException {
        shop = new Shop(root);
    }

    @Test
    void aFailureBetweenTwoWritesLeavesTheFolderAsItWas() throws IOException {
        Map<String, String> before = shop.contents();
        Changes changes = new Changes(
                new TreeMap<>(Map.of("backend.openapi.yaml", new byte[1], "catalogue.yaml/impossible", new byte[1])),
                new TreeSet<>(Set.of("tools/get_pet.json")));

        assertThatThrownBy(() -> new FolderUpdate(shop.folder()).apply(Snapshot.of(shop.folder()), changes))
                .isInstanceOf(IOException.class);

        assertThat(shop.contents()).isEqualTo(before);
    }

    @Test
    void theNextSyncClearsUpAfterOneThatDiedInAnExchange() throws IOException {
        Map<String, String> before = shop.contents();
        FileUtils.copyDirectory(
                shop.folder().toFile(), root.resolve(".shop.sync-old").toFile());
        Files.move(shop.folder(), root.resolve(".shop.sync-new"));
        shop.files.write(".shop.sync-new/catalogue.yaml", "half");

        Files.createDirectory(shop.folder());
        assertThat(shop.refused(2)).contains("left the catalogue as it was in");
        Files.delete(shop.folder());
        assertThat(shop.refused(2, "--check")).contains("was interrupted");
        shop.merged();

        assertThat(shop.contents()).isEqualTo(before);
    }

    @Test
    void anEditMadeMeanwhileIsNotOverwritten() throws IOException {
        Snapshot read = Snapshot.of(shop.folder());
        Map<String, String> edited =
                shop.set(tool("get_pet"), "/description", "Mine.").contents();

        assertThatThrownBy(() -> new FolderUpdate(shop.folder())
                        .apply(read, new Changes(new TreeMap<>(), new TreeSet<>(Set.of("tools/get_pet.json")))))
                .hasMessageContaining("changed while sync ran");

        assertThat(shop.contents()).isEqualTo(edited);
    }

    @Test
    void theFolderIsTheSameOneAfterwardsWithItsHiddenFiles() throws IOException {
        shop.files.write("shop/.git/HEAD", "main");
        Object identity =
                Files.readAttributes(shop.folder(), BasicFileAttributes.class).fileKey();

        shop.upstream("Read a pet", "Fetch a pet").merged();

        assertThat(Files.readAttributes(shop.folder(), BasicFileAttributes.class)
                        .fileKey())
                .isEqualTo(identity);
        assertThat(shop.files.text("shop/.git/HEAD")).isEqualTo("main");
    }

    @Test
    void theBaseIsNotPublished() throws IOException {
        assertThat(shop.folder().resolve(MergeBase.FILE)).exists();
        assertThat(Archive.sources(shop.files.load()).keySet())
                .contains("source/shop/catalogue.yaml")
                .noneMatch(name -> name.contains(MergeBase.FILE));
    }
}
