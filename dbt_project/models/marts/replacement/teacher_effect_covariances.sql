select
    school_id,
    subject,
    teacher_id,
    other_teacher_id,
    {{ steady('covariance', 10) }} as covariance
from ({{ unpack('replacement_fit', 'covariances') }})
