//! Where a picked row has its texts: those of the roles first, then these, the conditions, the further
//! fields, and the rest of the key.

use crate::import::{
    options::Role,
    roles::Roles,
    table::{Address, Column, Table},
};

pub const PARTITION: usize = Role::ALL.len();
pub const PAYLOAD: usize = PARTITION + 1;
pub const OPERATION: usize = PAYLOAD + 1;
pub const CONDITIONS: usize = OPERATION + 1;

/// Of all up to the conditions.
pub fn addresses(table: &Table<'_>, roles: &Roles) -> Vec<Address> {
    let plain = |column: Option<usize>| column.map_or(Address::NOWHERE, |it| table.columns[it].address.clone());
    let of_role = |role: Role| match (role, roles.column(table, role)) {
        (_, None) => Address::NOWHERE,
        (Role::Time | Role::Arrival, Some(column)) if column.time_address != column.address => {
            column.time_address.clone()
        }
        // A deleted row adds nothing.
        (Role::Value, Some(column)) => column.address.clone(),
        (_, Some(column)) => address_of(column, roles),
    };
    let whole_record = if table.form().is_of_records() { Address::Cell(0) } else { Address::NOWHERE };
    let known = [
        plain(roles.dump.and_then(|it| it.partition)),
        roles.dump.map_or(whole_record, |it| plain(Some(it.payload))),
        plain(roles.change_log.as_ref().map(|it| it.operation.0)),
    ];
    let conditions = roles.conditions.iter().map(|(column, _)| address_of(&table.columns[*column], roles));
    Role::ALL.map(of_role).into_iter().chain(known).chain(conditions).collect()
}

/// In a change log, a deleted row has its fields elsewhere.
pub fn address_of(column: &Column, roles: &Roles) -> Address {
    roles.change_log.as_ref().map_or(column.address.clone(), |log| log.address_with_deletes(column))
}
