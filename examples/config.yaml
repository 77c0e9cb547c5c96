# The options for examples/traces.json. docs/configuration.md describes them all.
annotation_schemes:
  - annotation_type: trajectory_edit
    name: corrected_trajectory
    description: >-
      Find the first step at which the agent goes wrong, and write what it should have done.
      If the run is right as it stands, submit it unchanged.
    editable_fields: [thought, action]
    edit_final_answer: true
