- name: read a skill
  given: an agent
  operation: getSkill
  reply: &skill {id: $skillId, name: Cite clauses, instructions: Quote the clause., status: draft}
  calls:
    - {tool: get_skill, arguments: {skillId: $skillId}, result: *skill}
    - tool: unbind_skill_from_agent
      arguments: {agentId: $agentId, skillId: $skillId}
      before: [read an agent]
      result: {skillIds: []}

- name: list skills
  given: an agent
  operation: listSkills
  reply: [{id: $skillId, name: Cite clauses}]
  calls:
    - {tool: list_skills, result: {skills: [{id: $skillId}]}}

- name: change a skill
  given: an agent
  operation: updateSkill
  body: &change {constraints: Give no legal advice.}
  reply: &changed {id: $skillId, name: Cite clauses, constraints: Give no legal advice.}
  exact: [constraints]
  calls:
    - tool: update_skill
      arguments: &arguments {skillId: $skillId, constraints: Give no legal advice.}
      before: [read a skill]
      result: *change

- name: read a skill's version
  given: an agent
  feature: versions
  operation: getSkill
  replyHeaders: {ETag: $currentSkillVersion}
  reply: *skill

- name: change a skill from a stale version
  given: an agent
  feature: versions
  operation: updateSkill
  headers: {If-Match: $staleSkillVersion}
  body: *change
  status: 412
  reply: {error: The skill has changed.}

- name: change a skill from its current version
  given: an agent
  feature: versions
  operation: updateSkill
  headers: {If-Match: $currentSkillVersion}
  body: *change
  reply: *changed
  calls:
    - tool: update_skill
      arguments: *arguments
      before: [read a skill's version, change a skill from a stale version, read a skill's version]
      result: *change
