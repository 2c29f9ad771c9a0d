package dev.chartermcp.embedded.ignitionrag.skills;

/** Published inside the transaction that deletes a skill. */
public record SkillDeleted(String organizationId, String id) {}
