package dev.chartermcp.codegen.sync;

import static dev.chartermcp.codegen.sync.Shop.API;
import static dev.chartermcp.codegen.sync.Shop.MANIFEST;
import static dev.chartermcp.codegen.sync.Shop.OPENAPI;
import static dev.chartermcp.codegen.sync.Shop.shape;
import static dev.chartermcp.codegen.sync.Shop.tool;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.chartermcp.codegen.Imported;
import dev.chartermcp.codegen.base.MergeBase;
import dev.chartermcp.codegen.diagnostics.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class KeptEditsTest {
    @TempDir
    Path root;

    private Shop shop;

    @BeforeEach
    void importTheShop() throws IOException {
        shop = new Shop(root);
    }

    @Test
    void aMisspeltWayToActDoesNotStopAMerge() {
        shop.files.edit(Shop.MANIFEST, "actAs: undecided", "actAs: onw-key");

        Shop.Run run = shop.upstream("maximum: 100", "maximum: 50").sync();

        assertThat(run.text()).contains("Merged the description", "The folder fails lint");
        assertThat(shop.files.text(tool("list_pets"))).contains("\"maximum\": 50");
    }

    @Test
    void aChangeTouchesOnlyItsOwnFilesAndEndsWithTheVerdict() throws IOException {
        Map<String, String> before = shop.contents();
        shop.upstream("maximum: 100", "maximum: 50").addUpstream("/toys", "operationId: listToys, tags: [toys]");

        assertThat(shop.refused(1, "--check")).contains("has drifted", "Tools: 1 added, 1 changed, 0 removed.");
        assertThat(shop.merged())
                .contains("BREAKING shop tool list_pets, input limit", "Edits kept: 0.")
                .containsPattern("\\d+ breaking, \\d+ safe.\\s*$");

        assertThat(Maps.difference(before, shop.contents()).entriesDiffering())
                .containsOnlyKeys(API, MANIFEST, OPENAPI, tool("list_pets"), "shop/" + MergeBase.FILE);
        assertThat(shop.refused(0, "--check")).contains("No changes.");
    }

    @Test
    void aRenamedToolAndItsRenamedArgumentFollowTheirOperation() throws IOException {
        shop.files.write(
                tool("pets"),
                shop.files.text(tool("list_pets")).replace("list_pets", "pets").replace("\"limit\"", "\"count\""));
        shop.delete(tool("list_pets"));
        shop.set(tool("pets"), "/backend/rename", "{count: limit}")
                .set(tool("pets"), "/aliases", "[{name: list_pets, arguments: {limit: count}}]");
        shop.upstream("maximum: 100", "maximum: 500");

        shop.merged();

        assertThat(shop.names("tools")).containsExactly("add_pet", "get_order", "get_pet", "pets");
        assertThat(shop.read(tool("pets")).at("/inputSchema/properties").propertyNames())
                .containsExactly("count", "status");
        assertThat(shop.read(tool("pets"))
                        .at("/inputSchema/properties/count/maximum")
                        .asInt())
                .isEqualTo(500);
    }

    @Test
    void aBodyThatWasWrittenOutToRenameAFieldStillFollowsItsShape() throws IOException {
        shop.set(
                        tool("add_pet"),
                        "/inputSchema",
                        "{type: object, required: [called], properties: {called: {type: string, description: What it answers to.}, colour: {type: string}}}")
                .set(tool("add_pet"), "/backend/rename", "{called: name}")
                .set(tool("add_pet"), "/examples", "[{description: Mine, arguments: {called: Rex}}]");
        shop.upstream("required: [name]", "required: [name, size]")
                .upstream("colour: {type: string}", "size: {type: integer}")
                .upstream("answers to.", "answers to., maxLength: 9");

        shop.merged();

        JsonNode tool = shop.read(tool("add_pet"));
        assertThat(tool.at("/inputSchema/required")).isEqualTo(Imported.json("[called, size]"));
        assertThat(tool.at("/inputSchema/properties").propertyNames()).containsExactly("called", "size");
        assertThat(tool.at("/inputSchema/properties/called/maxLength").asInt()).isEqualTo(9);
        assertThat(tool.at("/examples/0/arguments").propertyNames()).containsExactly("called", "size");
        assertThat(tool.at("/examples/0/arguments/called").asString()).isEqualTo("Rex");
    }

    @Test
    void anEditSurvivesTheArgumentsTakingAnotherForm() throws IOException {
        shop.set(tool("get_pet"), "/inputSchema/properties/petId/description", "From list_pets.");
        shop.upstream(
                "      summary: Read a pet\n",
                "      summary: Read a pet\n      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/NewPet'}}}}\n");

        shop.merged();

        assertThat(shop.files.tool("get_pet").input().properties()).containsOnlyKeys("petId", "name", "colour");
        assertThat(shop.files.text(tool("get_pet"))).contains("From list_pets.");
    }

    @Test
    void anArgumentThatWeFillOurselvesStaysOutOnceItIsRequired() throws IOException {
        shop.set(tool("list_pets"), "/inputSchema/properties", "{limit: {type: integer}}")
                .set(tool("list_pets"), "/backend/caller", "{status: userId}");
        String edited = shop.files.text(tool("list_pets"));

        shop.upstream("name: status,", "name: status, required: true,").merged();

        assertThat(shop.files.text(tool("list_pets"))).isEqualTo(edited);
    }

    @Test
    void ourWordsHoldAgainstTheirsAndThatIsSaid() throws IOException {
        shop.set(tool("get_pet"), "/description", "Mine.");
        shop.upstream("Read a pet", "Fetch a pet");

        assertThat(shop.merged())
                .contains("get_pet.json:5:3: Kept your own \"description\"", "Fetch a pet", "Edits kept: 1.");
        assertThat(shop.files.tool("get_pet").description()).isEqualTo("Mine.");
    }

    @Test
    void listsAreMergedByTheirMembers() throws IOException {
        shop.set(tool("list_pets"), "/inputSchema/properties/status/enum", "[sold]");
        shop.files
                .edit(OPENAPI, "description: How many.", "description: Mine. # checked")
                .edit(MANIFEST, "description: Pets", "description: Mine\n  optIn: true");
        shop.upstream("[new, sold]", "[new, sold, lost]")
                .upstream(
                        "        - {name: limit",
                        "        - {name: limit, in: header, schema: {type: string}}\n        - {name: q, in: query, schema: {type: string}}\n        - {name: limit")
                .addUpstream("/toys", "operationId: listToys, tags: [toys]");

        shop.merged();

        assertThat(shop.read(tool("list_pets")).at("/inputSchema/properties/status/enum"))
                .isEqualTo(Imported.json("[sold, lost]"));
        assertThat(shop.files.text(OPENAPI))
                .containsOnlyOnce("description: Mine. # checked")
                .contains("name: q", "in: header");
        assertThat(shop.read(MANIFEST).path("toolsets"))
                .isEqualTo(
                        Imported.json(
                                "[{name: toys, description: Toys}, {name: pets, description: Mine, optIn: true}, {name: orders, description: Orders}]"));
    }

    @Test
    void aDeletedToolStaysDeletedUntilItIsRestored() throws IOException {
        shop.delete(tool("get_order"));
        String withOrders = shop.upstream("Read the order", "Read it")
                .upstream("total:", "sum:")
                .files
                .text(API);
        assertThat(shop.merged()).contains("stay deleted: get_order");
        shop.removeOrders().merged();
        shop.files.write(API, withOrders);
        shop.merged();
        assertThat(shop.names("tools")).doesNotContain("get_order");

        shop.merged("--restore=getOrder");

        assertThat(shop.files.tool("get_order").description()).isEqualTo("Read it.");
    }

    @Test
    void anOperationIsKnownByItsPathOrByItsId() throws IOException {
        shop.set(tool("get_pet"), "/description", "Mine.").set(MANIFEST, "/backend/healthOperation", "getOrder");
        shop.files.edit(OPENAPI, "      operationId: getPet\n", "      # Ours\n      operationId: getPet\n");
        shop.upstream("/pets/{petId}:", "/v2/pets/{petId}:").upstream("getOrder", "readOrder");

        assertThat(shop.merged()).contains("0 added, 2 changed, 0 removed");

        assertThat(shop.files.text(OPENAPI))
                .contains("/v2/pets/{petId}\":\n    get:\n      # Ours\n      operationId: getPet\n")
                .doesNotContain("getOrder");
        assertThat(shop.files.tool("get_pet").description()).isEqualTo("Mine.");
        assertThat(shop.read(tool("get_order")).at("/backend/operationId").asString())
                .isEqualTo("readOrder");
        assertThat(shop.files.text(MANIFEST)).contains("healthOperation: readOrder");
    }

    @Test
    void anIdThatGoesToAnotherOperationDoesNotTakeTheToolAlong() throws IOException {
        shop.delete(tool("get_order"));
        shop.upstream("getOrder", "getOldOrder")
                .addUpstream("/baskets", "operationId: getOrder, summary: Another thing")
                .merged();

        assertThat(shop.names("tools")).containsExactly("add_pet", "get_order2", "get_pet", "list_pets");
        assertThat(shop.files.tool("get_order2").description()).isEqualTo("Another thing.");
    }

    @Test
    void operationsWithNoIdsKeepTheirToolsWhenTheyMove() throws IOException {
        shop.files.write(API, shop.files.text(API).replaceAll(" +operationId: .*\n", ""));
        shop.set(tool("get_pet"), "/description", "Mine.").merged();

        assertThat(shop.upstream("/pets/{petId}:", "/animals/{petId}:").merged())
                .contains("0 added, 1 changed, 0 removed");
        assertThat(shop.files.tool("get_pet").description()).isEqualTo("Mine.");
    }

    @Test
    void aShapeKeepsItsNameWhenTheirNumbersShift() throws IOException {
        shop.set(shape("Order"), "/properties/total/x-secret", "true");
        String order = shop.files.text(shape("Order"));
        shop.upstream(
                        "    Order:\n",
                        "    order: {type: object, properties: {direction: {type: string}}}\n    Order:\n")
                .addUpstream(
                        "/sorting",
                        "operationId: getSorting, responses: {200: {description: OK, content: {application/json: {schema: {$ref: '#/components/schemas/order'}}}}}");

        assertThat(shop.merged()).contains("1 added, 0 changed");

        assertThat(shop.files.text(shape("Order"))).isEqualTo(order);
        assertThat(shop.files.text(shape("Order2"))).contains("direction");
    }

    @Test
    void aShapeThatEitherSideRenamedIsStillOneShape() throws IOException {
        shop.files
                .write(shape("Person"), shop.files.text(shape("Owner")))
                .edit(shape("Pet"), "Owner.json", "Person.json");
        shop.delete(shape("Owner"));
        shop.files.write(
                API,
                shop.files
                        .text(API)
                        .replace("/Pet\"", "/Animal\"")
                        .replace("    Pet:", "    Animal:")
                        .replace("login:", "handle:"));

        shop.merged();

        assertThat(shop.names("shapes")).containsExactly("NewPet", "Order", "Person", "Pet");
        assertThat(shop.files.text(shape("Person"))).contains("handle").doesNotContain("login");
    }

    @Test
    void toolsOfOurOwnAreLeftAloneAndKeepTheirNames() throws IOException {
        String second = """
            {"name": "list_toys", "title": "Mine", "description": "Mine.", "toolset": "pets",
             "annotations": {"readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false},
             "backend": {"operationId": "listPets", "wrap": "pets"}, "inputSchema": {"type": "object", "properties": {}},
             "outputSchema": {"type": "object", "properties": {"pets": {"x-any-json": true}}}, "examples": [{"description": "All", "arguments": {}}]}""";
        String handled = second.replace("list_toys", "count").replaceFirst("\"backend\": \\{.*?},", "");
        shop.files.write(tool("list_toys"), second).write(tool("count"), handled);
        shop.files.write(tool("pets"), shop.files.text(tool("list_pets")).replace("list_pets", "pets"));
        shop.delete(tool("list_pets"));
        shop.upstream("name: status", "name: state").addUpstream("/toys", "operationId: listToys");

        assertThat(shop.merged()).contains("The name list_toys is taken, so the new tool is called list_toys2.");

        assertThat(shop.files.text(tool("list_toys"))).isEqualTo(second);
        assertThat(shop.files.text(tool("pets"))).contains("state");
        assertThat(shop.files.text(tool("count"))).isEqualTo(handled);
    }

    @Test
    void aNewToolJoinsTheToolsetThatReplacedItsOwn() throws IOException {
        shop.files.edit(MANIFEST, "name: orders", "name: sales").edit(tool("get_order"), "\"orders\"", "\"sales\"");
        shop.addUpstream("/refunds", "operationId: listRefunds, tags: [orders]").merged();

        assertThat(shop.files.tool("list_refunds").toolset()).isEqualTo("sales");
        assertThat(shop.files.load().get(0).toolsetNames()).containsExactlyInAnyOrder("pets", "sales");
    }

    @Test
    void thePatternsInTheManifestAddAndRemove() throws IOException {
        Map<String, String> whole = shop.contents();
        String manifest = shop.files.text(MANIFEST);
        shop.files.write(MANIFEST, manifest + "operations: {include: ['tag:pets'], exclude: ['POST /*']}\n");
        assertThat(shop.merged()).contains("0 added, 0 changed, 2 removed");
        assertThat(shop.names("shapes")).containsExactly("Owner", "Pet");

        shop.files.write(MANIFEST, shop.files.text(MANIFEST).replaceFirst("operations: .*\n", ""));
        shop.merged();

        assertThat(shop.contents()).isEqualTo(whole);
    }

    @Test
    void aPatternStillMeansTheToolOfItsName() throws IOException {
        shop.set(MANIFEST, "/operations/include", "[get_pet]").merged();
        shop.upstream("getPet", "readPet").merged();

        assertThat(shop.names("tools")).containsExactly("get_pet");
        assertThat(shop.files.text(tool("get_pet"))).contains("readPet");
    }

    @Test
    void aRenamedCatalogueSyncs() throws IOException {
        shop.files.edit(MANIFEST, "name: shop", "name: store");
        shop.upstream("Read a pet", "Fetch a pet");
        Path store = Files.move(shop.folder(), root.resolve("store"));

        assertThat(new Sync(store, root + "/" + API, Sync.Mode.MERGE, Resolutions.NONE, List.of())
                        .run(new PrintWriter(new StringWriter()), Progress.NONE))
                .isTrue();

        assertThat(shop.files.load().get(0).name()).isEqualTo("store");
        assertThat(shop.files.tool("get_pet").description()).isEqualTo("Fetch a pet.");
    }

    @Test
    void theListingFollowsTheSizeBudget() throws IOException {
        String small = shop.files.text(API);
        for (int i = 0; i < 45; i++) {
            shop.addUpstream("/more" + i, "summary: " + "word ".repeat(200));
        }
        assertThat(shop.merged()).contains("listing: search");
        assertThat(shop.files.text(MANIFEST)).contains("listing: search");

        shop.files.write(API, small);
        shop.merged();

        assertThat(shop.files.text(MANIFEST)).doesNotContain("listing");
    }
}
