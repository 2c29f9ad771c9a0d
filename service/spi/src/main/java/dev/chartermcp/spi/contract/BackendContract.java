package dev.chartermcp.spi.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a catalogue's backend is reached.
 *
 * @param urlSetting the variable that holds its URL
 * @param credentialSetting the variable that holds the server's credential for it
 * @param authHeaderSetting the variable that may name a header for that credential, in place of Bearer
 * @param healthOperation the id of a read that shows whether it is up
 * @param keys present if the backend issues its own client keys; otherwise the server does
 */
public record BackendContract(
        String urlSetting,
        String credentialSetting,
        String authHeaderSetting,
        @Nullable String healthOperation,
        @Nullable Keys keys,
        List<Operation> operations) {

    /** Client keys start with {@code prefix}, and {@code operation} says whose one is. */
    public record Keys(String prefix, String operation) {}

    public Operation operation(String id) {
        return operations.stream()
                .filter(operation -> operation.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The backend has no operation " + id));
    }
}
