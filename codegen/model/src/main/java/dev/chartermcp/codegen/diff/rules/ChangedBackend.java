package dev.chartermcp.codegen.diff.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.codegen.diff.change.ChangeRule;
import dev.chartermcp.codegen.diff.change.Pair;
import dev.chartermcp.codegen.diff.change.Verdicts;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the backend does its own way. Values are compared with their defaults filled in, so writing one out is no change. */
public final class ChangedBackend implements ChangeRule<CatalogueContract> {
    /** A call that failed still fails, with the backend's own code if it has one. */
    private static final List<String> HOW_A_FAILURE_IS_TOLD =
            List.of("message", "notFound", "unauthorized", "hideCrashes");

    @Override
    public void judge(Pair<CatalogueContract> catalogues, Verdicts verdicts) {
        Pair<Catalogue> manifests = catalogues.map(CatalogueContract::manifest);
        if (manifests.map(Catalogue::hasOrganizations).differs()) {
            verdicts.at("tenancy")
                    .breaking(
                            manifests.after().hasOrganizations()
                                    ? "Its callers were only users, and now belong to organisations."
                                    : "Its callers belonged to organisations, and now are only users.");
        }
        Pair<BackendContract> backends = manifests.map(Catalogue::backend);
        Verdicts within = verdicts.at("backend");
        judgeActing(backends, within);
        compare(backends.map(backend -> json(backend.identityHeaders())), within.at("identityHeaders"));
        Pair<ObjectNode> errors =
                backends.map(backend -> json(backend.errors()).asObject().without("hints"));
        compare(errors.map(shape -> shape.deepCopy().without(HOW_A_FAILURE_IS_TOLD)), within.at("errors"));
        compare(
                errors.map(shape -> shape.deepCopy().retain(HOW_A_FAILURE_IS_TOLD)),
                within.at("errors"),
                /* breaks= */ false);
        compare(backends.map(backend -> json(backend.userCheck())), within.at("userCheck"));
        if (backends.before().issuesKeys() && backends.after().issuesKeys()) {
            // The other two are what clients and operators see, and ChangedDeployment reports them.
            compare(
                    backends.map(backend ->
                            json(requireNonNull(backend.keys())).asObject().without(List.of("prefix", "operation"))),
                    within.at("keys"));
        }
        if (backends.map(backend -> backend.errors().hints()).differs()) {
            within.at("errors").at("hints").safe("Its hints for errors changed.");
        }
    }

    private static void judgeActing(Pair<BackendContract> backends, Verdicts verdicts) {
        // A version need not have passed lint, so what is no mode is compared as it was written.
        Pair<String> modes = backends.map(backend -> requireNonNullElse(backend.actAs(), "service"))
                .map(written ->
                        ActingMode.parse(written).map(ActingMode::toString).orElse(written));
        if (!modes.before().equalsIgnoreCase(modes.after())) {
            boolean nowShared = modes.after().equals(ActingMode.Kind.SERVICE.wireName());
            boolean wasUndecided = modes.before().equals(ActingMode.Kind.UNDECIDED.wireName());
            verdicts.at("actAs")
                    .record(
                            !(wasUndecided && nowShared),
                            "It acted as %s, and now acts as %s.%s"
                                    .formatted(
                                            modes.before(),
                                            modes.after(),
                                            nowShared
                                                    ? " Every user has all the access of the server's credential."
                                                    : ""));
        }
        if (backends.before().ownKey() != null) {
            compare(
                    backends.map(backend ->
                            json(requireNonNullElse(backend.ownKey(), new BackendContract.OwnKey(null, null, null)))),
                    verdicts.at("ownKey"));
        } else if (backends.after().ownKey() != null) {
            verdicts.at("ownKey").safe("It now says how users' own keys are checked.");
        }
    }

    private static void compare(Pair<JsonNode> values, Verdicts verdicts) {
        compare(values, verdicts, /* breaks= */ true);
    }

    private static void compare(Pair<JsonNode> values, Verdicts verdicts, boolean breaks) {
        if (values.before().isObject()) {
            values.before()
                    .propertyNames()
                    .forEach(name -> compare(values.map(value -> value.path(name)), verdicts.at(name), breaks));
        } else if (values.differs()) {
            Pair<String> shown =
                    values.map(value -> value.isNull() || value.isMissingNode() ? "unset" : value.toString());
            verdicts.record(breaks, "It was %s, and is now %s.".formatted(shown.before(), shown.after()));
        }
    }

    private static JsonNode json(Object declared) {
        return Json.MAPPER.valueToTree(declared);
    }
}
