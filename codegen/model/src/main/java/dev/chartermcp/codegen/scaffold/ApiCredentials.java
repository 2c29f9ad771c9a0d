package dev.chartermcp.codegen.scaffold;

import static dev.chartermcp.codegen.scaffold.SecretFields.saysItAuthenticates;

import dev.chartermcp.codegen.load.OperationMarks;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.References;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;

/**
 * Tells which parameters and body fields in a document are the API's own credential. A body may be stored or passed on,
 * as a webhook's token is, so a field there takes more evidence than a parameter does.
 */
public final class ApiCredentials {
    private static final Pattern NAME =
            Pattern.compile("x?(apikey|(access|api|auth|authentication|bearer|oauth|private)?token|authorization)");
    private static final Pattern ADDRESS = Pattern.compile("(?i).*(url|uri|endpoint|host|callback|webhook)s?");
    /** An operation on tokens takes one as its subject: given the server's own, it would revoke or reset that. */
    private static final Pattern ABOUT_CREDENTIALS = Pattern.compile("tokens?|keys?|grants?|revoke|introspect");

    private static final int FEWEST_FOR_A_HABIT = 3;

    private final List<Source> keySchemes;
    private final Set<String> parameterNames;
    private final int operations;
    private final Map<String, Long> operationsTaking;

    public ApiCredentials(Source document, References references, List<OperationContract> all) {
        keySchemes = document.find("components.securitySchemes").fields().values().stream()
                .flatMap(scheme -> references.follow(scheme).stream())
                .filter(scheme -> scheme.get("type").text().equals("apiKey"))
                .toList();
        parameterNames = all.stream()
                .flatMap(operation -> operation.parameters().stream())
                .filter(parameter -> parameter.place() != Binding.Place.PATH)
                .map(OperationContract.Parameter::name)
                .collect(Collectors.toSet());
        operations = all.size();
        operationsTaking = all.stream()
                .flatMap(operation -> Stream.concat(
                                operation.parameters().stream().map(OperationContract.Parameter::name),
                                operation.bodyFields().keySet().stream())
                        .distinct())
                .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    }

    public List<Operation.CredentialField> in(OperationContract operation) {
        List<Operation.CredentialField> parameters = operation.parameters().stream()
                .filter(parameter -> !ForeignApi.isOwnHeader(parameter.place(), parameter.name()))
                .filter(parameter -> isCredential(parameter, operation))
                .map(parameter -> new Operation.CredentialField(parameter.place(), parameter.name()))
                .toList();
        return Stream.concat(
                        parameters.stream(),
                        operation.bodyFields().entrySet().stream()
                                .filter(field -> isCredential(field.getKey(), field.getValue(), operation, parameters))
                                .map(field -> new Operation.CredentialField(Binding.Place.BODY_FIELD, field.getKey())))
                .toList();
    }

    /** As the list in an operation's {@value OperationContract#CREDENTIAL}. */
    public static ArrayNode toJson(List<Operation.CredentialField> fields) {
        ArrayNode list = Json.array();
        fields.forEach(field -> list.addObject()
                .put("in", OperationMarks.PLACES.inverse().get(field.place()))
                .put("name", field.name()));
        return list;
    }

    private boolean isCredential(OperationContract.Parameter parameter, OperationContract operation) {
        if (keySchemes.stream()
                .anyMatch(scheme -> scheme.get("in").text().equals(parameter.in())
                        && parameter.is(parameter.place(), scheme.get("name").text()))) {
            return true;
        }
        String name = parameter.name();
        return switch (parameter.place()) {
            case HEADER, COOKIE -> couldBe(name, parameter.schema());
            case QUERY ->
                couldBe(name, parameter.schema())
                        && (isHabit(name)
                                || (!isAboutCredentials(operation)
                                        && (!isVague(name)
                                                || saysItAuthenticates(parameter.schema())
                                                || isSchemeName(name)
                                                || isUnexplained(parameter))));
            default -> false;
        };
    }

    private boolean isCredential(
            String name, Schema field, OperationContract operation, List<Operation.CredentialField> parameters) {
        boolean isStored =
                operation.replySchemas().anyMatch(reply -> reply.properties().containsKey(name));
        if (!couldBe(name, field) || isStored) {
            return false;
        }
        if (!parameters.isEmpty()
                || operation.parameters().stream().anyMatch(OperationContract.Parameter::isAuthorization)) {
            return saysItAuthenticates(field)
                    && isHabit(name)
                    && parameters.stream().anyMatch(other -> other.name().equals(name));
        }
        boolean mayBeSentOn = operation.bodyFields().keySet().stream().anyMatch(ADDRESS.asMatchPredicate());
        boolean isKnown =
                isSchemeName(name) || (saysItAuthenticates(field) && (parameterNames.contains(name) || mostTake(name)));
        return isHabit(name) || (isKnown && !mayBeSentOn && !isAboutCredentials(operation));
    }

    private boolean couldBe(String name, Schema schema) {
        return NAME.matcher(String.join("", Wording.words(name))).matches()
                && (schema.types().isEmpty() || schema.is("string"))
                && (saysItAuthenticates(schema) || !SecretFields.hasOtherJob(schema.description()));
    }

    /** A required token that every operation takes, and that has no words of its own, can be nothing else. */
    private boolean isUnexplained(OperationContract.Parameter parameter) {
        return parameter.required()
                && parameter.schema().description().isBlank()
                && operationsTaking.getOrDefault(parameter.name(), 0L) == operations;
    }

    /** A token may as well be an invitation's, and an authorization a payment's. */
    private static boolean isVague(String name) {
        return name.equalsIgnoreCase("token") || name.equalsIgnoreCase("authorization");
    }

    private boolean isSchemeName(String name) {
        return keySchemes.stream().anyMatch(scheme -> scheme.get("name").text().equalsIgnoreCase(name));
    }

    /** What most operations take is not the subject of any one of them. */
    private boolean isHabit(String name) {
        return mostTake(name) && operationsTaking.getOrDefault(name, 0L) >= FEWEST_FOR_A_HABIT;
    }

    private boolean mostTake(String name) {
        return operationsTaking.getOrDefault(name, 0L) * 2 > operations;
    }

    private static boolean isAboutCredentials(OperationContract operation) {
        return Wording.words(operation.path() + " " + operation.id()).stream()
                .anyMatch(ABOUT_CREDENTIALS.asMatchPredicate());
    }
}
