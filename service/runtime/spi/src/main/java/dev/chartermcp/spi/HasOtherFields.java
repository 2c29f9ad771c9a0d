package dev.chartermcp.spi;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Every generated DTO. It lets one method of a mapper pass on the unnamed fields of them all. */
public interface HasOtherFields {
    /** The fields that the contract does not name. The map may be changed, and is written out with the others. */
    Map<String, JsonNode> otherFields();
}
