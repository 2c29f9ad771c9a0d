package dev.chartermcp.codegen.diff;

import dev.chartermcp.codegen.diff.change.CallableName;
import dev.chartermcp.codegen.diff.change.Change;
import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Flow;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.diff.rules.AddedTool;
import dev.chartermcp.codegen.diff.rules.ChangedAccess;
import dev.chartermcp.codegen.diff.rules.ChangedBackend;
import dev.chartermcp.codegen.diff.rules.ChangedBinding;
import dev.chartermcp.codegen.diff.rules.ChangedCredentials;
import dev.chartermcp.codegen.diff.rules.ChangedDeployment;
import dev.chartermcp.codegen.diff.rules.ChangedDetails;
import dev.chartermcp.codegen.diff.rules.ChangedEncoding;
import dev.chartermcp.codegen.diff.rules.ChangedFeatures;
import dev.chartermcp.codegen.diff.rules.ChangedIdentity;
import dev.chartermcp.codegen.diff.rules.ChangedMembers;
import dev.chartermcp.codegen.diff.rules.ChangedNodeDefault;
import dev.chartermcp.codegen.diff.rules.ChangedPort;
import dev.chartermcp.codegen.diff.rules.ChangedRedaction;
import dev.chartermcp.codegen.diff.rules.ChangedRequirement;
import dev.chartermcp.codegen.diff.rules.ChangedResultForm;
import dev.chartermcp.codegen.diff.rules.ChangedRoute;
import dev.chartermcp.codegen.diff.rules.ChangedSecrets;
import dev.chartermcp.codegen.diff.rules.ChangedSelection;
import dev.chartermcp.codegen.diff.rules.RemovedTool;
import dev.chartermcp.codegen.diff.rules.RenamedTool;
import dev.chartermcp.codegen.diff.rules.SchemaDiff;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Paging;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Matches up what two versions share, and puts each pair before its rules. */
public final class ContractDiff {
    private static final List<ChangeRule<CatalogueContract>> CATALOGUE_RULES = List.of(
            new ChangedDeployment(),
            new ChangedIdentity(),
            new ChangedBackend(),
            new ChangedCredentials(),
            new ChangedRedaction(),
            new RemovedTool(),
            new AddedTool(),
            new ChangedMembers(),
            new ChangedFeatures(),
            new ChangedDetails<>(
                    CatalogueContract::source,
                    "title",
                    "version",
                    "instructions",
                    "defaults",
                    "listing",
                    "tokenLimit"));
    private static final List<ChangeRule<CallableName>> TOOL_RULES = List.of(
            new RenamedTool(),
            new ChangedAccess(),
            new ChangedRequirement(),
            new ChangedResultForm(),
            new ChangedBinding(),
            new ChangedSelection(),
            new ChangedDetails<>(name -> name.tool().source(), "title", "description", "annotations", "backend", "ai"));
    private static final List<ChangeRule<NodeContract>> NODE_RULES = List.of(
            new ChangedPort(),
            new ChangedNodeDefault(),
            new ChangedDetails<>(NodeContract::source, "title", "description", "category"));
    private static final List<ChangeRule<OperationContract>> OPERATION_RULES = List.of(
            new ChangedRoute(),
            new ChangedEncoding(),
            new ChangedSecrets(),
            new ChangedDetails<>(OperationContract::source, "summary", "description", "tags"));

    private ContractDiff() {}

    /** Breaking changes first. */
    public static List<Change> between(List<CatalogueContract> before, List<CatalogueContract> after) {
        Pair<Map<String, CatalogueContract>> all =
                new Pair<>(before, after).map(each -> Pair.byName(each, CatalogueContract::name));
        List<Change> changes = new ArrayList<>();
        all.removed(Map::keySet)
                .forEach(name -> changes.add(new Change(true, name, null, "", "removed-catalogue", "It was removed.")));
        all.added(Map::keySet)
                .forEach(name -> changes.add(new Change(false, name, null, "", "added-catalogue", "It was added.")));
        for (Pair<CatalogueContract> pair : all.kept(each -> each).values()) {
            List<Change> own = within(pair);
            changes.addAll(own);
            changes.addAll(ApiDiff.of(pair, own));
        }
        return changes.stream()
                .sorted(Comparator.comparing((Change change) -> !change.breaking())
                        .thenComparing(Change::subject))
                .toList();
    }

    static List<Change> within(Pair<CatalogueContract> pair) {
        Verdicts verdicts = new Verdicts(pair.after().name());
        verdicts.apply(CATALOGUE_RULES, pair);
        pair.kept(CallableName::in).forEach((name, tool) -> compareTools(tool, verdicts.about("tool", name)));
        pair.kept(each -> Pair.byName(each.nodes(), NodeContract::type))
                .forEach((type, node) -> compareNodes(node, verdicts.about("node", type)));
        pair.kept(each -> Pair.byName(each.operations(), OperationContract::id))
                .forEach((id, operation) -> compareOperations(operation, verdicts.about("operation", id)));
        return verdicts.changes();
    }

    private static void compareTools(Pair<CallableName> pair, Verdicts verdicts) {
        if (pair.before().isAlias()
                && !pair.map(name -> List.of(name.tool().name(), name.retiredArguments()))
                        .differs()) {
            // The alias changes only as its tool does, and that is reported under the tool's name.
            return;
        }
        verdicts.apply(TOOL_RULES, pair);
        SchemaDiff.compare(pair.map(name -> Paging.withoutContinuation(name.input())), verdicts.in(Flow.INPUT));
        compareOutputs(pair.map(name -> name.tool().enforcedOutput().map(Paging::withoutContinuation)), verdicts);
    }

    private static void compareNodes(Pair<NodeContract> pair, Verdicts verdicts) {
        verdicts.apply(NODE_RULES, pair);
        SchemaDiff.compare(
                pair.map(NodeContract::enforcedConfig), verdicts.in(Flow.INPUT).at("config"));
    }

    private static void compareOperations(Pair<OperationContract> pair, Verdicts verdicts) {
        verdicts.apply(OPERATION_RULES, pair);
        SchemaDiff.compare(pair.map(ContractDiff::request), verdicts.in(Flow.INPUT));
        compareOutputs(pair.map(operation -> operation.resultSchema().map(Direction::tolerant)), verdicts);
    }

    private static void compareOutputs(Pair<Optional<Schema>> pair, Verdicts verdicts) {
        if (pair.before().isPresent() && pair.after().isPresent()) {
            SchemaDiff.compare(pair.map(Optional::orElseThrow), verdicts.in(Flow.OUTPUT));
        }
    }

    /** The whole request as one object, with a property for each parameter and one for the body. */
    private static Schema request(OperationContract operation) {
        Map<String, Schema> parts = new LinkedHashMap<>();
        ObjectNode keywords = Json.object();
        ArrayNode required = keywords.putArray("required");
        for (OperationContract.Parameter parameter : operation.parameters()) {
            String name = parameter.qualifiedName();
            parts.put(name, parameter.schema());
            if (parameter.required()) {
                required.add(name);
            }
        }
        OperationContract.Body body = operation.body();
        if (body != null) {
            parts.put("body", body.schema());
            if (body.required()) {
                required.add("body");
            }
        }
        return Direction.strict(
                new Schema(operation.id(), operation.source().at(), keywords, Map.of(Applicator.PROPERTIES, parts)));
    }
}
